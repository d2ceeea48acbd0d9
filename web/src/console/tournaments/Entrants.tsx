import { Placeholder } from "../../shell/Placeholder";
import { namesOf } from "../../tournaments/EntrantName";
import { isUpcoming } from "../../tournaments/Stage";
import { whole } from "../../wording";
import { Action } from "../Action";
import { PlayerLink, Status } from "../cells";
import { Reason } from "../fields";
import { PagedTable, useListing } from "../Table";
import { modeOf } from "../terms";
import { type Entrant, type Tournament, tournament } from "./api";
import { REFRESH_MS } from "./formats";
import { PlayerChoice } from "./PlayerChoice";

export function Side({ of }: { of: Entrant }) {
  return (
    <div class="lines">
      {of.players.map((player) => (
        <PlayerLink key={player.id} to={player} />
      ))}
    </div>
  );
}

/** One request adds an entrant, completes its team, checks it in or brings it back. */
export function Enter({ to, entrant, label }: { to: Tournament; entrant?: Entrant; label: string }) {
  const known = entrant?.players.map(({ id }) => id) ?? [];
  const places = Array.from({ length: to.team_size }, (_, place) => place).slice(known.length);
  return (
    <Action
      label={label}
      look={entrant ? "small" : "small primary"}
      question={entrant ? `${label}?` : label}
      confirm={entrant ? "Confirm" : "Add"}
      run={(entered) =>
        tournament(to.id).enter([...known, ...places.map((place) => entered(`player-${place}`))])
      }
      done={entrant ? "They are in." : "The entrant is added."}
    >
      <p>
        {entrant ? <bdi>{namesOf(entrant)}</bdi> : "They"} will be entered and checked in, whatever the entry
        conditions.{" "}
        {entrant?.withdrawn &&
          "Results from while they were out stand. A disqualification must be lifted on the player’s own page."}
      </p>
      {places.map((place) => (
        <PlayerChoice
          key={place}
          label={to.team_size > 1 ? `Player ${place + 1}` : "Player"}
          name={`player-${place}`}
          makes={modeOf(to.mode)?.external}
        />
      ))}
    </Action>
  );
}

export function Remove({ from, entrant }: { from: Tournament; entrant: Entrant }) {
  if (entrant.removed || from.state === "cancelled") return null;
  return (
    <Action
      label="Remove"
      question="Remove this entrant?"
      confirm="Remove them"
      destructive
      run={(entered) => tournament(from.id).remove(entrant.players[0]?.id ?? "", entered("reason"))}
      done="The entrant is removed."
    >
      <p>
        <bdi>{namesOf(entrant)}</bdi>{" "}
        {isUpcoming(from)
          ? "will be taken off the list and told. They cannot register again, but you can add them."
          : "will leave the standings, and lose any title, prize and match still to be decided. Everyone below moves up, and their opponents keep their results."}
      </p>
      <Reason>It goes into the audit log.</Reason>
    </Action>
  );
}

/** Where it stands, and the button that would put it in the tournament, if any would. */
function stateOf(entrant: Entrant, of: Tournament): [word: string, remedy?: string | false] {
  if (entrant.removed) return ["Removed", of.state !== "cancelled" && "Bring back"];
  if (entrant.withdrawn) return ["Withdrawn", of.open && "Bring back"];
  if (entrant.players.length < of.team_size) return ["Team incomplete", of.open && "Complete"];
  if (!entrant.checked_in) return ["Not checked in", of.open && "Check in"];
  return [of.check_in && isUpcoming(of) ? "Checked in" : "Entered"];
}

export function Entrants({ of, player }: { of: Tournament; player?: string }) {
  const seeded = of.round !== null && of.format !== "arena";
  return (
    <PagedTable<Entrant>
      label="Entrants"
      listing={useListing(tournament(of.id).entrants(player), REFRESH_MS)}
      columns={{
        Entrant: (entrant) => <Side of={entrant} />,
        ...(seeded && { Seed: ({ number }) => whole(number + 1) }),
        State: (entrant) => (
          <Status tone={entrant.checked_in && !entrant.withdrawn && "open"}>{stateOf(entrant, of)[0]}</Status>
        ),
        Actions: (entrant) => {
          const [, remedy] = stateOf(entrant, of);
          return (
            <div class="tools">
              {remedy && <Enter to={of} entrant={entrant} label={remedy} />}
              <Remove from={of} entrant={entrant} />
            </div>
          );
        },
      }}
      empty={
        <Placeholder icon="people" title={player ? "They have not entered" : "Nobody has entered"}>
          {of.open && <p>Add an entrant here{of.entry.invited ? "" : ", or share the players’ page"}.</p>}
        </Placeholder>
      }
    />
  );
}
