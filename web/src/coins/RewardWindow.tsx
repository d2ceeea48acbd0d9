import type { Notice } from "../api/types";
import { Crown } from "../art/Crown";
import { METALS } from "../frames/decoration";
import { Dialog } from "../shell/Dialog";
import { Coins } from "./Coins";
import { SeasonName } from "./SeasonName";

export function RewardWindow({ notice, onClose }: { notice: Notice; onClose(): void }) {
  const metal = METALS[(notice.place ?? 0) - 1];
  return (
    <Dialog title="Season reward" onClose={onClose}>
      <div class="reward felt" data-look={metal}>
        {metal && <Crown />}
        <p class="eyebrow">
          <SeasonName ladder={notice.ladder} season={notice.season} />
        </p>
        <h3>{notice.message}</h3>
        <Coins count={notice.change ?? 0} change />
      </div>
      <p class="quiet">{notice.explanation.message}</p>
      <div class="button-row">
        <button type="button" class="button primary" onClick={onClose}>
          Got it
        </button>
      </div>
    </Dialog>
  );
}
