import { Placeholder } from "../../shell/Placeholder";
import { Stage } from "../../tournaments/Stage";
import { FORMAT_NAMES } from "../../tournaments/wording";
import { whole } from "../../wording";
import { TournamentLink, When } from "../cells";
import { Heading } from "../Headings";
import { PagedTable, useListing } from "../Table";
import { modeName } from "../terms";
import { tournaments } from "../tournaments/api";
import { Create, tournamentModes } from "../tournaments/Create";
import { Schedules } from "../tournaments/Schedules";

const REFRESH_MS = 15_000;

export function Tournaments() {
  const [possible, listing] = [tournamentModes().length > 0, useListing(tournaments.all, REFRESH_MS)];
  return (
    <>
      <Heading title="Tournaments" tools={possible && <Create now={listing.value?.items[0]?.now} />}>
        {possible
          ? "The latest start comes first. Open one to run it."
          : "The rulebook has no mode for tournaments."}
      </Heading>
      <PagedTable
        label="Tournaments"
        listing={listing}
        columns={{
          Title: (row) => <TournamentLink to={row} />,
          Format: (row) => FORMAT_NAMES[row.format],
          Mode: (row) => modeName(row.mode),
          State: (row) => <Stage of={row} />,
          Entrants: (row) => whole(row.entrants),
          Start: (row) => <When at={row.starts_at} />,
        }}
        empty={
          <Placeholder icon="bracket" title="No tournaments yet">
            <p>Those made here and those that the rulebook schedules will be listed.</p>
          </Placeholder>
        }
      />
      <Schedules />
    </>
  );
}
