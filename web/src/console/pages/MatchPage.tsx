import { Stale, Unloaded } from "../../shell/Placeholder";
import { ordinal, whole } from "../../wording";
import { api } from "../api";
import { Person, Status } from "../cells";
import { VoidMatch } from "../corrections/Voids";
import { Heading } from "../Headings";
import { href } from "../route";
import { session } from "../session";
import { Table } from "../Table";
import { modeName, worded } from "../terms";
import { useReading } from "../useReading";
import { WatchReplay } from "../WatchReplay";

const REFRESH_MS = 5000;

export function MatchPage({ id }: { id: string }) {
  const loading = useReading(() => api.match(id), [], REFRESH_MS);
  const match = loading.value;
  if (match === undefined) return <Unloaded loading={loading} what="this match" />;
  const live = match.state === "pending" || match.state === "playing";
  return (
    <>
      <Heading
        title={modeName(match.mode)}
        tools={
          <>
            {match.tournament !== null && session.value?.key.role === "admin" && (
              <a class="button" href={href("tournaments", match.tournament)}>
                Tournament
              </a>
            )}
            {!live && !match.external && <WatchReplay id={id} />}
            {match.state !== "void" && <VoidMatch match={match} look="danger" />}
          </>
        }
      >
        <code>{id}</code> <Status tone={live && "live"}>{worded(match.state)}</Status>{" "}
        {match.ended_by !== null && `Ended by: ${worded(match.ended_by).toLowerCase()}`}
      </Heading>
      <Stale loading={loading} />
      <Table
        label="Seats"
        rows={match.seats}
        columns={{
          Player: (seat) => <Person of={seat} id={seat.player} />,
          Side: (seat) => seat.side + 1,
          Presence: (seat) => (seat.forfeited ? "Forfeited" : worded(seat.presence)),
          Total: (seat) => whole(match.totals[seat.side] ?? 0),
          Place: ({ side }) => (match.places?.[side] ? ordinal(match.places[side]) : "–"),
        }}
      />
    </>
  );
}
