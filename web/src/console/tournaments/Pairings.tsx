import { useState } from "preact/hooks";
import { Placeholder } from "../../shell/Placeholder";
import { namesOf } from "../../tournaments/EntrantName";
import { roundTitle } from "../../tournaments/rounds";
import { isOver } from "../../tournaments/Stage";
import { isElimination, score } from "../../tournaments/wording";
import { ordinal, whole } from "../../wording";
import { MatchLink, Status, When } from "../cells";
import { Choice } from "../fields";
import { PagedTable, useListing } from "../Table";
import { useReading } from "../useReading";
import { type Pairing, type PairingFilter, type Tournament, tournament } from "./api";
import { Extend } from "./Controls";
import { Decide } from "./Decide";
import { Side } from "./Entrants";
import { REFRESH_MS } from "./formats";

const [OPEN, ALL] = ["open", "all"];

function Sides({ of }: { of: Pairing }) {
  return (
    <div class="lines">
      {of.sides.map((side, seat) =>
        side ? (
          <div key={seat} class="result-side">
            {of.sides.length > 2 && <b>{of.places[seat] ? ordinal(of.places[seat]) : "–"}</b>}
            <Side of={side} />
          </div>
        ) : (
          !of.decision && (
            <span key={seat} class="quiet">
              Not known yet
            </span>
          )
        ),
      )}
    </div>
  );
}

function isWaiting({ decision, live, due_at }: Pairing): boolean {
  return decision === null && !live && due_at !== null;
}

function Undecided({ of, pairing }: { of: Tournament; pairing: Pairing }) {
  if (of.state === "cancelled") return <>Not decided</>;
  if (pairing.live) return <Status tone="live">Being played</Status>;
  if (pairing.held) return <Status tone="open">Drawn: you decide</Status>;
  return (
    <>
      {pairing.replayed ? "To be played again" : "Waiting"}
      {pairing.no_show_at !== null && !of.paused && (
        <small>
          Deadline <When at={pairing.no_show_at} />
        </small>
      )}
    </>
  );
}

function Decided({ pairing }: { pairing: Pairing }) {
  const winner = pairing.sides.find((side) => side?.number === pairing.winner);
  const { decision, by_organiser } = pairing;
  const how = by_organiser ? "by the organiser" : winner && decision !== "played" && decision;
  return (
    <p>
      <bdi>{winner ? namesOf(winner) : decision === "played" ? "A draw" : "Nobody"}</bdi>{" "}
      {how && <span class="tag">{how}</span>}
    </p>
  );
}

function Rows({ of, filter, names }: { of: Tournament; filter: PairingFilter; names: string[] }) {
  const roundName = (round: number) => names[round] ?? "";
  const manyRounds = filter.round === undefined && of.format !== "arena";
  return (
    <PagedTable<Pairing>
      label="Pairings"
      listing={useListing(tournament(of.id).pairings(filter), REFRESH_MS)}
      columns={{
        Entrants: (pairing) => <Sides of={pairing} />,
        Table: ({ round, position }) => (manyRounds ? `${roundName(round)} · ` : "") + whole(position + 1),
        Winner: (pairing) => (
          <div class="lines">
            {pairing.decision ? <Decided pairing={pairing} /> : <Undecided of={of} pairing={pairing} />}
            {pairing.matches.length > 1 && <small>{pairing.scores.map(score).join("–")}</small>}
          </div>
        ),
        Matches: ({ matches }) => (
          <div class="lines">
            {matches.length === 0 ? "–" : matches.map((match) => <MatchLink key={match} id={match} />)}
          </div>
        ),
        Actions: (pairing) =>
          of.state !== "cancelled" && (
            <div class="tools">
              {!isOver(of) && isWaiting(pairing) && <Extend of={of} pairing={pairing} />}
              {pairing.sides.length > 1 && pairing.sides.every(Boolean) && (
                <Decide of={of} pairing={pairing} roundName={roundName} />
              )}
            </div>
          ),
      }}
      empty={
        <Placeholder
          icon="bracket"
          title={filter.undecided ? "Nothing is waiting for a result" : "No pairings"}
        >
          <p>Those that are drawn will be listed here.</p>
        </Placeholder>
      }
    />
  );
}

/** While it runs, what is still to be decided is shown first. A `player` has all of theirs shown. */
export function Pairings({ of, player }: { of: Tournament; player?: string }) {
  const [chosen, choose] = useState<string>();
  const drawn = isElimination(of) || of.in_playoff;
  // A bracket's shape never changes, so it is not read with every refresh.
  const bracket = useReading(
    async () => (drawn ? tournament(of.id).bracket() : undefined),
    [drawn, of.round],
  ).value;
  const before = of.round === null ? 0 : of.round + Number(!drawn);
  const names = [
    ...Array.from({ length: before }, (_, round) => `Round ${round + 1}`),
    ...(bracket?.rounds.map((_, round, all) => roundTitle(all, round)) ?? []),
  ];
  const shown = player ? ALL : (chosen ?? (isOver(of) ? ALL : OPEN));
  const filter = {
    player,
    undecided: shown === OPEN,
    round: shown === OPEN || shown === ALL ? undefined : Number(shown),
  };
  const rounds = names.map((name, round): [string, string] => [String(round), name]);
  return (
    <>
      {!player && (
        <div class="finder">
          <Choice
            key={isOver(of)}
            label="Show"
            name="show"
            options={[[OPEN, "Still to be decided"], [ALL, "All pairings"], ...rounds]}
            initial={shown}
            onChange={choose}
          />
        </div>
      )}
      <Rows key={shown} of={of} filter={filter} names={names} />
    </>
  );
}
