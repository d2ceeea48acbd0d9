// What the player can do, or has to do, in a tournament.

import { useState } from "preact/hooks";
import { api } from "../api/routes";
import type { Bracket, Pairing, Registration, Tournament } from "../api/types";
import { CodeForm } from "../shell/CodeForm";
import { Confirm } from "../shell/Confirm";
import { Invitation } from "../shell/Invitation";
import { useKeptFocus } from "../shell/useKeptFocus";
import { returnToMatch } from "../state/actions";
import { secondsUntil, useServerNow } from "../state/clock";
import { checkIn, register, withdraw } from "../state/tournamentActions";
import { tournamentNews } from "../state/tournaments";
import { countdown, counted } from "../wording";
import { EntrantName } from "./EntrantName";
import { latestSpot, roundName } from "./rounds";
import { isUpcoming } from "./Stage";

function Entering({ tournament, team }: { tournament: Tournament; team: string | undefined }) {
  const { id, team_size, entrants, max_entrants, state } = tournament;
  const full = entrants >= max_entrants;
  const terms =
    state === "check_in"
      ? "Registering now also checks you in."
      : "You will need to check in shortly before the start.";
  if (team_size > 1 && team !== undefined) {
    return (
      <>
        <h2>You are invited to a team</h2>
        <p class="quiet">{terms}</p>
        <button type="button" class="button primary" onClick={() => register(id, team)}>
          Join the team
        </button>
      </>
    );
  }
  return (
    <>
      <h2>{full ? "This tournament is full" : "Take part"}</h2>
      <p class="quiet">
        {team_size > 1 && `It is played in teams of ${team_size}. `}
        {full ? "A place opens if someone withdraws." : terms}
      </p>
      {!full && (
        <button type="button" class="button primary" onClick={() => register(id)}>
          {team_size > 1 ? "Found a team" : "Register"}
        </button>
      )}
      {team_size > 1 && (
        <CodeForm
          label="Team code"
          action="Join a team"
          onCode={async (code) => (tournamentNews.value = await api.register(id, code))}
        />
      )}
    </>
  );
}

function Entered({ tournament, you }: { tournament: Tournament; you: Registration }) {
  const { id, team_size, state } = tournament;
  const missing = team_size - you.entrant.players.length;
  let advice = "Come back to check in, or you will be left out of the draw.";
  if (you.checked_in)
    advice =
      "Be here at the start, and your match opens by itself. Ranked is closed to you while it is near.";
  else if (state === "check_in") advice = "Check in before the start to keep your place.";
  return (
    <>
      <h2>{you.checked_in ? "You are checked in" : "You are registered"}</h2>
      <p class="quiet">{advice}</p>
      {state === "check_in" && !you.checked_in && (
        <button type="button" class="button primary" onClick={() => checkIn(id)}>
          Check in
        </button>
      )}
      {team_size > 1 && (
        <p>
          Your team: <EntrantName of={you.entrant} />.{" "}
          {missing > 0 && `It needs ${counted(missing, "more player")}.`}
          {missing === 0 && you.checked_in && !you.entrant.checked_in && "Not everyone has checked in."}
        </p>
      )}
      {you.team !== null && missing > 0 && (
        <Invitation label="Team code" code={you.team} to={{ screen: "tournament", id, team: you.team }} />
      )}
    </>
  );
}

function NextMatch({ pairing, own, bracket }: { pairing: Pairing; own: number; bracket: Bracket }) {
  const now = useServerNow(500);
  const { match, due_at, no_show_at } = pairing;
  const opponent = bracket.entrants[pairing.entrants.find((number) => number !== own) ?? -1];
  const rest = due_at === null ? 0 : secondsUntil(due_at, now);
  return (
    <>
      <h2>{match === null ? "Your next match" : "Your match is on"}</h2>
      <p>
        {opponent ? (
          <>
            Against <EntrantName of={opponent} />
          </>
        ) : (
          "Your opponent is still to be decided."
        )}
      </p>
      {match !== null && (
        <button type="button" class="button primary" onClick={() => returnToMatch(match)}>
          Back to the table
        </button>
      )}
      {match === null && no_show_at !== null && (
        <p class="quiet" role="timer">
          {rest > 0
            ? "It opens in "
            : "It opens once both sides are here and in no other match. Whoever is missing is out in "}
          <b class="countdown">{countdown(rest > 0 ? rest : secondsUntil(no_show_at, now))}</b>
        </p>
      )}
    </>
  );
}

function Out({ you, bracket }: { you: Registration; bracket: Bracket }) {
  const spot = latestSpot(bracket, you.entrant.number);
  const round = spot && roundName(spot.round, bracket.rounds.length).toLowerCase();
  return (
    <>
      <h2>{you.entrant.withdrawn ? "You are withdrawn" : "You are out"}</h2>
      {round && <p class="quiet">You reached the {round}.</p>}
    </>
  );
}

export function OwnPart({
  tournament,
  bracket,
  team,
}: {
  tournament: Tournament;
  bracket: Bracket;
  team: string | undefined;
}) {
  const [withdrawing, setWithdrawing] = useState(false);
  const part = useKeptFocus<HTMLElement>();
  const { id, state, you, champion } = tournament;
  const upcoming = isUpcoming(tournament);
  if (state === "cancelled" || (!upcoming && (you === null || you.entrant.number === champion?.number)))
    return null;
  const invitedElsewhere = upcoming && you !== null && team !== undefined && team !== you.team;
  return (
    <section ref={part} tabIndex={-1} class="panel stack" aria-label="Your part">
      {you === null && <Entering tournament={tournament} team={team} />}
      {you && upcoming && <Entered tournament={tournament} you={you} />}
      {invitedElsewhere && (
        <button type="button" class="button" onClick={() => register(id, team)}>
          Change to the team that invited you
        </button>
      )}
      {you?.contending && !upcoming && you.pairing && (
        <NextMatch pairing={you.pairing} own={you.entrant.number} bracket={bracket} />
      )}
      {you && !you.contending && !upcoming && <Out you={you} bracket={bracket} />}
      {you?.contending && !you.pairing?.match && (
        <button type="button" class="link" onClick={() => (upcoming ? withdraw(id) : setWithdrawing(true))}>
          Withdraw
        </button>
      )}
      {withdrawing && (
        <Confirm
          question="Withdraw from the tournament?"
          action="Withdraw"
          onConfirm={() => withdraw(id)}
          onClose={() => setWithdrawing(false)}
        >
          {tournament.team_size > 1 ? "Your whole team" : "You"} will be out for good, and your opponent goes
          through.
        </Confirm>
      )}
    </section>
  );
}
