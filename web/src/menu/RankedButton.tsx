import { useState } from "preact/hooks";
import { api } from "../api/routes";
import type { Mode, Player, Requirement } from "../api/types";
import { Icon } from "../art/Icon";
import { RestrictionWindow } from "../restrictions/RestrictionWindow";
import { useCooldown } from "../search/cooldowns";
import { useQueueActivity } from "../search/queueActivity";
import { laddersOf } from "../shell/catalogue";
import { Dialog } from "../shell/Dialog";
import { returnToMatch, startSearch } from "../state/actions";
import { openSearches } from "../state/correspondence";
import { formatOf, lockedModes, scoreUnit } from "../state/hall";
import { liveMatch, ticket } from "../state/live";
import { useLoading } from "../state/loading";
import { useClosure } from "../state/restrictions";
import { go } from "../state/route";
import { timeControl } from "../table/timeControl";
import { capitalised, countdown, either, roughly, whole } from "../wording";
import { PractiseButton, practiceFor } from "./PractiseButton";

function matchesNeeded({ matches }: Requirement): string {
  return matches === 1 ? "a match" : `${matches} matches`;
}

function Unlocking({ mode, needed, onClose }: { mode: Mode; needed: Requirement; onClose(): void }) {
  const offer = practiceFor(mode, needed.players);
  return (
    <Dialog title={mode.title} onClose={onClose}>
      <div class="opponents">
        <p>
          To unlock this, finish {matchesNeeded(needed)} with {either(needed.players)} players, against bots
          or in a room. You need not win, but a match in which you resign or make no move does not count.
        </p>
        {offer && needed.players.includes(offer.players) && (
          <PractiseButton primary practice={offer}>
            Play {offer.players === 2 ? "a bot" : `${offer.players - 1} bots`}, unrated
          </PractiseButton>
        )}
      </div>
    </Dialog>
  );
}

export function RankedButton({ mode, me }: { mode: Mode; me: Player }) {
  const [explaining, setExplaining] = useState(false);
  const [explained, setExplained] = useState<string | null>(null);
  const held = liveMatch(mode.id);
  const searching = [ticket.value, ...openSearches.value].some((search) => search?.mode === mode.id);
  const control = timeControl(mode);
  const closure = useClosure();
  const closed =
    closure &&
    `Closed: ${closure.restriction.disqualifies ? "disqualified" : `${countdown(closure.left)} left`}`;
  const cooling = useCooldown(mode.id);
  const activity = useQueueActivity(mode.id, [searching]);
  const needed = lockedModes.value.includes(mode.id) ? mode.queue?.requires : null;
  // A game's only score stands beside its leaderboard instead.
  const apart = laddersOf(mode.game).length > 1 ? mode.ladder : null;
  const own = useLoading(async () => (apart ? api.standing(apart, me.id) : null), [held?.id]).value;

  const stake = mode.ladder !== null && `play for ${scoreUnit(mode.ladder)}`;
  // Beside a time control, "one round" says nothing.
  const format = !(control && mode.round_count === 1) && formatOf(mode);
  let line = capitalised([format, stake].filter(Boolean).join(" · ") || "unrated");
  if (held) line = closed ? `${closed}. Rejoin your match` : "Rejoin your match";
  else if (closed) line = closed;
  else if (searching) line = "Searching…";
  else if (needed) line = `Play ${matchesNeeded(needed)} to unlock`;
  else if (cooling > 0) line = `Search again in ${countdown(cooling)}`;
  else if (apart) line = `Your ${scoreUnit(apart)}: ${own ? whole(own.score) : "…"}`;
  const open = !held && !closure && !needed && cooling === 0;
  const outlook = [
    activity && `${whole(activity.searching)} searching`,
    typeof activity?.expected_wait === "number" && `wait ${roughly(activity.expected_wait)}`,
  ].filter(Boolean);

  function play() {
    if (held) returnToMatch(held.id);
    else if (closure) setExplained(closure.restriction.id);
    else if (searching) go({ screen: mode.pace === "live" ? "search" : "correspondence" });
    else if (needed) setExplaining(true);
    else startSearch(mode.id);
  }

  return (
    <>
      <button
        type="button"
        class={closure ? "ranked closed" : "ranked"}
        data-locked={Boolean(needed) || (cooling > 0 && !held && !closure)}
        onClick={play}
      >
        <strong>
          {closure && <Icon name="lock" />}
          {mode.title.replace(", ", ",\n")}
        </strong>
        <span class={held ? "rejoin" : undefined}>
          {control && <b class="time-control">{control}</b>}
          {needed && <Icon name="lock" />}
          {line}
          {open && <small>{outlook.join(" · ")}</small>}
        </span>
      </button>
      {explaining && needed && <Unlocking mode={mode} needed={needed} onClose={() => setExplaining(false)} />}
      {closure?.restriction.id === explained && (
        <RestrictionWindow restriction={closure.restriction} onClose={() => setExplained(null)} />
      )}
    </>
  );
}
