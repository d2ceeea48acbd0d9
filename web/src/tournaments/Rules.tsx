import type { Tournament } from "../api/types";
import { Coins } from "../coins/Coins";
import { findMode, formatOf } from "../state/hall";
import { ordinal } from "../wording";
import { isUpcoming } from "./Stage";
import { rulesOf } from "./wording";

/** Places in a row that pay the same are named together. */
function Prizes({ prizes }: { prizes: number[] }) {
  return (
    <section class="panel prizes" aria-label="Prizes">
      <h2>Prizes</h2>
      <ol>
        {[...new Set(prizes)].map((coins) => {
          const [first, last] = [prizes.indexOf(coins) + 1, prizes.lastIndexOf(coins) + 1];
          return (
            <li key={coins}>
              <span class="quiet">
                {first === last ? ordinal(first) : `${ordinal(first)} to ${ordinal(last)}`}
              </span>
              <Coins count={coins} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}

export function Rules({ tournament }: { tournament: Tournament }) {
  const mode = findMode(tournament.mode);
  const prizes = tournament.state === "cancelled" ? [] : tournament.prizes.filter((coins) => coins > 0);
  return (
    <>
      {prizes.length > 0 && <Prizes prizes={prizes} />}
      <details class="panel tournament-rules" open={isUpcoming(tournament)}>
        <summary>How it works</summary>
        <ul>
          {rulesOf(tournament).map((rule) => (
            <li key={rule}>{rule}</li>
          ))}
          {mode && mode.round_count !== 1 && <li>A match is {formatOf(mode)}.</li>}
          {prizes.length > 0 && (
            <li>
              Those who share a place split the prizes of the places that they fill.
              {tournament.team_size > 1 && " Each member of a team gets the amount shown."}
            </li>
          )}
        </ul>
      </details>
    </>
  );
}
