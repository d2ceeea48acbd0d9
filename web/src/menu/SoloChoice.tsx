import { useState } from "preact/hooks";
import type { Mode } from "../api/types";
import { Dialog } from "../shell/Dialog";
import { Options } from "../shell/Options";
import { returnToMatch, startSolo } from "../state/actions";
import { formatOf } from "../state/hall";
import { liveMatch } from "../state/live";
import { remembered } from "../state/remembered";
import { withTimeControl } from "../table/timeControl";
import { capitalised } from "../wording";
import { Choice } from "./Choice";

const lastLevel = remembered("level");
const lastPlayers = remembered("players");

function Opponents({ mode, onClose }: { mode: Mode; onClose(): void }) {
  const level = mode.levels.find((level) => level === lastLevel.value) ?? mode.level ?? undefined;
  const players = mode.players.find((count) => String(count) === lastPlayers.value) ?? mode.players[0];
  const waiting = liveMatch(mode.id);
  return (
    <Dialog title={mode.title} onClose={onClose}>
      <div class="opponents">
        {waiting && (
          <>
            <p>Your match is waiting for you. Starting a new one ends it.</p>
            <button type="button" class="button primary" onClick={() => returnToMatch(waiting.id)}>
              Continue
            </button>
          </>
        )}
        <Options
          captioned
          label="Opponents’ level"
          options={mode.levels}
          value={level}
          name={capitalised}
          onChange={(chosen) => (lastLevel.value = chosen)}
        />
        <Options
          captioned
          label="Players, counting you"
          options={mode.players}
          value={players}
          name={String}
          onChange={(chosen) => (lastPlayers.value = String(chosen))}
        />
        <button
          type="button"
          class={waiting ? "button" : "button primary"}
          onClick={() => startSolo(mode.id, { players, level })}
        >
          {waiting ? "Start a new match" : "Start"}
        </button>
      </div>
    </Dialog>
  );
}

export function SoloChoice({ mode }: { mode: Mode }) {
  const [choosing, setChoosing] = useState(false);
  const match = liveMatch(mode.id);
  const kind = mode.round_count === 1 ? "Unrated, against bots" : `Against bots, ${formatOf(mode)}`;
  const line = withTimeControl(kind, mode);

  function play() {
    // A game that can be resigned is ended at its table. For any other, this is the way to a new one.
    if (match && mode.leave === "forfeit") returnToMatch(match.id);
    else if (match || mode.levels.length > 1 || mode.players.length > 1) setChoosing(true);
    else startSolo(mode.id);
  }

  return (
    <>
      <Choice icon="bot" title={mode.title} line={match ? "Continue your match" : line} onClick={play} />
      {choosing && <Opponents mode={mode} onClose={() => setChoosing(false)} />}
    </>
  );
}
