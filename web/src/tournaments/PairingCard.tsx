import type { Entrant, Pairing, Tournament } from "../api/types";
import { Icon } from "../art/Icon";
import { findMode } from "../state/hall";
import { href } from "../state/route";
import { EntrantName, namesOf } from "./EntrantName";
import { isUnneeded } from "./rounds";
import { isOver } from "./Stage";
import { score } from "./wording";
import "./pairing.css";

const LINKS = {
  live: { verb: "Watch", screen: "table", icon: "eye" },
  replay: { verb: "Replay", screen: "replay", icon: "play" },
  result: { verb: "Result", screen: "table", icon: "forward" },
  // A cancelled tournament stands still, although a match that was on is played out.
  undecided: { verb: "View", screen: "table", icon: "forward" },
} as const;

/** What its matches and its scores do not say. */
function remark(pairing: Pairing, tournament: Tournament): string | null {
  const { decision, section, live } = pairing;
  if (pairing.by_organiser) return "Decided by the organiser";
  if (isUnneeded(pairing)) return "Not needed";
  if (decision === "nobody") return section === "main" ? "No result" : "Nobody advances";
  if (decision !== null) return { played: null, bye: "Bye", walkover: "Walkover" }[decision];
  if (isOver(tournament)) return live ? "Does not count" : "Not played";
  if (live) return null;
  if (pairing.held) return "Drawn: the organiser decides";
  if (pairing.due_at === null || tournament.paused) return "Waiting";
  if (pairing.replayed) return "To be played again";
  return pairing.matches.length > 0 ? "Next match soon" : "About to start";
}

interface Props {
  tournament: Tournament;
  pairing: Pairing;
  entrant(number: number): Entrant | undefined;
  sought?: boolean;
  caption?: string;
}

export function PairingCard({ tournament, pairing, entrant, sought = false, caption }: Props) {
  const { matches, decision, winner, section } = pairing;
  const sides = pairing.entrants.map((number) => (number === null ? undefined : entrant(number)));
  const names = sides.flatMap((side) => (side ? namesOf(side) : [])).join(" against ");
  const over = isOver(tournament);
  // A match that is played on its game's own server has a result, but no replay.
  const played = findMode(tournament.mode)?.external ? "result" : "replay";
  const series = matches.length > 1 || (tournament.best_of > 1 && matches.length > 0);
  const scored = section === "main" && decision !== null && decision !== "nobody";
  const points = series && !pairing.by_organiser ? pairing.scores : scored ? pairing.points : null;
  // A playoff's seeds are not its entrants' numbers, and an arena has none.
  const seeded = tournament.format !== "arena" && (section === "main" || !tournament.in_playoff);
  const said = [caption, remark(pairing, tournament)].filter(Boolean).join(" · ");

  return (
    <div class="pairing" data-live={pairing.live && !over} data-sought={sought}>
      {sides.map((side, slot) =>
        side ? (
          <p
            key={slot}
            class="pairing-side"
            data-own={side.number === tournament.you?.entrant.number}
            data-out={decision !== null && pairing.places[slot] !== 1}
          >
            <small data-empty={!seeded}>
              {seeded && (
                <>
                  <span class="unseen">Seed </span>
                  {side.number + 1}
                </>
              )}
            </small>
            <EntrantName of={side} />
            {side.number === tournament.you?.entrant.number && <span class="tag">you</span>}
            {side.withdrawn && section !== "main" && <span class="tag">withdrew</span>}
            {points && <span class="points">{score(points[slot] ?? 0)}</span>}
            {winner === side.number && section !== "main" && (
              <>
                <Icon name="check" />
                <span class="unseen">advances</span>
              </>
            )}
          </p>
        ) : (
          <p key={slot} class="pairing-side" data-out="true">
            <small data-empty={!seeded} />
            {decision === null && !over ? "To be decided" : "Nobody"}
          </p>
        ),
      )}
      <p class="pairing-foot">
        {said && <span>{said}</span>}
        {matches.map((id, index) => {
          const last = index === matches.length - 1;
          const { verb, screen, icon } = LINKS[last && pairing.live ? (over ? "undecided" : "live") : played];
          const numbered = matches.length > 1 && !(last && pairing.live);
          return (
            <a
              key={id}
              href={href({ screen, id })}
              aria-label={`${verb} ${names}${numbered ? `, match ${index + 1}` : ""}`}
            >
              <Icon name={icon} /> {numbered ? index + 1 : verb}
            </a>
          );
        })}
      </p>
    </div>
  );
}
