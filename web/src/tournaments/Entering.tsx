// Registering, and checking in.
import { useState } from "preact/hooks";
import { explain } from "../api/http";
import { tournaments } from "../api/tournaments";
import type { Registration, Tournament } from "../api/types";
import { CodeForm } from "../shell/CodeForm";
import { Invitation } from "../shell/Invitation";
import { attempt } from "../state/actions";
import { player } from "../state/live";
import { party } from "../state/party";
import { acceptOwnChange, checkIn } from "../state/tournamentActions";
import { counted } from "../wording";
import { EntrantName } from "./EntrantName";
import { conditionsOf } from "./wording";

function terms({ state, format, check_in }: Tournament): string {
  if (state === "running" && format === "arena")
    return "Join now, and you are paired as soon as someone is free.";
  if (state === "running") return "It has begun, but you can play from the next round.";
  if (!check_in) return "There is no check-in: registering is enough.";
  return state === "check_in"
    ? "Registering now also checks you in."
    : "You will need to check in shortly before the start.";
}

export function Entering({ tournament, team }: { tournament: Tournament; team: string | undefined }) {
  const { id, team_size, entrants, max_entrants, state, entry } = tournament;
  // It stays beside the button, since it says what the player must do first.
  const [refusal, setRefusal] = useState<string>();
  const register = (body?: { team?: string; party?: boolean }) =>
    attempt("tournament", () =>
      tournaments.register(id, body).then(acceptOwnChange, (error) => setRefusal(explain(error))),
    );
  if (entry.invited) {
    return (
      <>
        <h2>By invitation</h2>
        <p class="quiet">Only the organiser can enter players. Anyone can watch.</p>
      </>
    );
  }
  const invited = team_size > 1 && team !== undefined;
  const full = entrants >= max_entrants && !invited;
  const conditions = conditionsOf(tournament);
  const members = party.value?.members.length ?? 0;
  const withParty = team_size > 1 && members > 1 && !invited && !full;
  const leads = withParty && members <= team_size && party.value?.leader === player.value?.id;
  const alone = team_size > 1 ? "Found a team" : state === "running" ? "Join" : "Register";
  return (
    <>
      <h2>{invited ? "You are invited to a team" : full ? "This tournament is full" : "Take part"}</h2>
      <p class="quiet">
        {team_size > 1 && `It is played in teams of ${team_size}. `}
        {!full ? terms(tournament) : state !== "running" && "A place opens if someone withdraws."}
      </p>
      {conditions.length > 0 && <p>To enter, you need {new Intl.ListFormat("en-GB").format(conditions)}.</p>}
      {leads && (
        <button type="button" class="button primary" onClick={() => register({ party: true })}>
          Enter with your party
        </button>
      )}
      {withParty && !leads && (
        <p class="quiet">
          {members > team_size
            ? "Your party is too large to be one team."
            : "Your party’s leader can enter you all."}
        </p>
      )}
      {!full && (
        <button
          type="button"
          class={leads ? "button" : "button primary"}
          onClick={() => register(invited ? { team } : {})}
        >
          {invited ? "Join the team" : alone}
        </button>
      )}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
      {team_size > 1 && !invited && (
        <CodeForm
          label="Team code"
          action="Join a team"
          onCode={async (code) => acceptOwnChange(await tournaments.register(id, { team: code }))}
        />
      )}
    </>
  );
}

function advice({ state, format }: Tournament, you: Registration): string {
  if (state === "running") return "You are paired once your whole side has checked in.";
  if (!you.checked_in)
    return state === "check_in"
      ? "Check in before the start to keep your place."
      : "Come back to check in, or you will not be paired.";
  if (format === "arena") return "Be here at the start, and your first game opens by itself.";
  return "Be here at the start, and your match opens by itself. Ranked is closed to you while it is near.";
}

export function Entered({ tournament, you }: { tournament: Tournament; you: Registration }) {
  const { id, team_size, state, check_in } = tournament;
  const missing = team_size - you.entrant.players.length;
  return (
    <>
      <h2>{you.checked_in && check_in ? "You are checked in" : "You are registered"}</h2>
      <p class="quiet">{advice(tournament, you)}</p>
      {state !== "registration" && !you.checked_in && (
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
