import { Placeholder } from "../../shell/Placeholder";
import { score, tieBreak } from "../../tournaments/wording";
import { whole } from "../../wording";
import type { Wire } from "../session";
import { PagedTable, useListing } from "../Table";
import { type Tournament, tournament } from "./api";
import { Remove, Side } from "./Entrants";
import { REFRESH_MS } from "./formats";

type Row = Wire["TournamentStanding"];

export function Standings({ of, player }: { of: Tournament; player?: string }) {
  const tieBreaks = of.tie_breaks.map((name, at) => [
    tieBreak(name).name,
    (row: Row) => score(row.tie_breaks[at] ?? 0),
  ]);
  return (
    <PagedTable<Row>
      label="Standings"
      listing={useListing(tournament(of.id).standings(player), REFRESH_MS)}
      columns={{
        Entrant: ({ rank, entrant }) => (
          <div class="result-side">
            <b>{whole(rank)}</b> <Side of={entrant} />{" "}
            {entrant.withdrawn && <span class="tag">withdrawn</span>}
          </div>
        ),
        Points: ({ points }) => <b>{score(points)}</b>,
        "Won–drawn–lost": ({ won, drawn, lost }) => `${won}–${drawn}–${lost}`,
        ...Object.fromEntries(tieBreaks),
        ...(of.prizes.length > 0 && { Prize: ({ prize }: Row) => (prize ? whole(prize) : "–") }),
        Actions: ({ entrant }) => <Remove from={of} entrant={entrant} />,
      }}
      empty={
        <Placeholder icon="cup" title="Nobody is in the standings">
          <p>Those who were removed are listed under Entrants.</p>
        </Placeholder>
      }
    />
  );
}
