// What the player can do, or has to do, in a tournament.

import { useState } from "preact/hooks";
import type { Bracket, Pairing, Registration, Tournament } from "../api/types";
import { Coins } from "../coins/Coins";
import { Confirm } from "../shell/Confirm";
import { useKeptFocus } from "../shell/useKeptFocus";
import { returnToMatch } from "../state/actions";
import { secondsUntil, useServerNow } from "../state/clock";
import { Countdown } from "./Countdown";
import { Entered, Entering } from "./Entering";
import { EntrantNames } from "./EntrantName";
import { hasResult, ownPlace, register, seriesScore, withdraw } from "./own";
import { latestSpot, roundTitle } from "./rounds";
import { isOver, isUpcoming } from "./Stage";
import { canComeBack } from "./wording";

interface Props {
  tournament: Tournament;
  you: Registration;
}

function Timing({ tournament, pairing }: { tournament: Tournament; pairing: Pairing }) {
  const now = useServerNow(500);
  const { due_at, no_show_at } = pairing;
  if (pairing.held) return <p class="quiet">It is drawn, and the organiser decides who goes through.</p>;
  if (tournament.paused)
    return <p class="quiet">It opens after the pause, and no deadline passes until then.</p>;
  if (due_at === null || no_show_at === null) return null;
  const resting = secondsUntil(due_at, now) > 0;
  return (
    <p class="quiet" role="timer">
      {resting
        ? "It opens in "
        : "It opens once everyone is here and in no other match. Whoever is missing loses in "}
      <Countdown to={resting ? due_at : no_show_at} />
    </p>
  );
}

function NextMatch({ tournament, you, pairing }: Props & { pairing: Pairing }) {
  const { match, live } = pairing;
  const series = seriesScore(tournament, you);
  return (
    <>
      <h2>{live ? "Your match is on" : "Your next match"}</h2>
      <p>
        {you.opponents.length === 0 ? "Your opponent is still to be decided." : "Against "}
        <EntrantNames of={you.opponents} />
      </p>
      {series && <p>{series}</p>}
      {live && match !== null ? (
        <button type="button" class="button primary" onClick={() => returnToMatch(match)}>
          Back to the table
        </button>
      ) : (
        <Timing tournament={tournament} pairing={pairing} />
      )}
    </>
  );
}

function Unpaired({ tournament, you }: Props) {
  const { format, paused, round, rounds, playoff } = tournament;
  if (paused) return <h2>You play on after the pause</h2>;
  if (format === "arena") {
    return (
      <>
        <h2>
          <span class="spinner" /> Finding your next game
        </h2>
        <p class="quiet">It opens by itself, even while you watch another.</p>
      </>
    );
  }
  const bye = you.pairing?.round === round && you.pairing?.decision === "bye";
  const last = round !== null && round + 1 === rounds;
  return (
    <>
      <h2>{bye ? "You have a bye this round" : "Waiting for the other tables"}</h2>
      <p class="quiet">
        {!last
          ? "The next round is paired"
          : playoff === null
            ? "The places are final"
            : "The playoff is drawn"}{" "}
        once they have all finished.
      </p>
    </>
  );
}

function SittingOut({ tournament: { id, format } }: Props) {
  const arena = format === "arena";
  return (
    <>
      <h2>{arena ? "You are paused" : "You are sitting out"}</h2>
      <p class="quiet">You keep your points, and are not paired until you come back.</p>
      <button type="button" class="button primary" onClick={() => register(id)}>
        {arena ? "Resume" : "Play the next round"}
      </button>
    </>
  );
}

function Done({ tournament, you, bracket }: Props & { bracket: Bracket | null }) {
  if (you.entrant.removed) return <h2>You were removed from this tournament</h2>;
  const over = isOver(tournament);
  const spot = bracket && latestSpot(bracket, you.entrant.number);
  const won = you.entrant.number === tournament.champion?.number;
  const out = you.entrant.withdrawn ? "You are withdrawn" : "You are out";
  const prize = you.standing?.prize ?? 0;
  return (
    <>
      <h2>{won ? "You won" : over ? `You finished ${ownPlace(tournament)}` : out}</h2>
      {spot && !won && (
        <p class="quiet">You reached the {roundTitle(bracket.rounds, spot.round).toLowerCase()}.</p>
      )}
      {!spot && tournament.in_playoff && <p class="quiet">You did not reach the playoff.</p>}
      {prize > 0 && (
        <p>
          Your prize: <Coins count={prize} />
        </p>
      )}
    </>
  );
}

function Leaving({ tournament, you }: Props) {
  const [asking, setAsking] = useState(false);
  const { id, format, team_size } = tournament;
  const upcoming = isUpcoming(tournament);
  const playing = you.pairing?.live;
  if (format === "arena" && !upcoming) {
    return (
      <button type="button" class="button" onClick={() => withdraw(id)}>
        {playing ? "Pause after this game" : "Pause"}
      </button>
    );
  }
  if (playing) return null;
  const who = team_size > 1 ? "Your whole team" : "You";
  const paired = you.pairing?.decision === null;
  return (
    <>
      <button type="button" class="link" onClick={() => (upcoming ? withdraw(id) : setAsking(true))}>
        Withdraw
      </button>
      {asking && (
        <Confirm
          question="Withdraw from the tournament?"
          action="Withdraw"
          onConfirm={() => withdraw(id)}
          onClose={() => setAsking(false)}
        >
          {canComeBack(tournament)
            ? `${who} can come back until the last round is paired.`
            : `${who} will be out for good.`}
          {paired && " Your next match counts as a loss."}
        </Confirm>
      )}
    </>
  );
}

function Taking({ tournament, you, bracket }: Props & { bracket: Bracket | null }) {
  const { pairing, entrant, standing } = you;
  if (entrant.removed || isOver(tournament))
    return <Done tournament={tournament} you={you} bracket={bracket} />;
  if (isUpcoming(tournament) || (tournament.open && you.contending && !entrant.checked_in))
    return <Entered tournament={tournament} you={you} />;
  const next = pairing?.decision === null && (you.contending || pairing.live) ? pairing : null;
  const away = entrant.withdrawn && canComeBack(tournament);
  return (
    <>
      {next && <NextMatch tournament={tournament} you={you} pairing={next} />}
      {!next && you.contending && <Unpaired tournament={tournament} you={you} />}
      {away && <SittingOut tournament={tournament} you={you} />}
      {!next && !away && !you.contending && <Done tournament={tournament} you={you} bracket={bracket} />}
      {!bracket && standing && hasResult(standing) && (
        <p>
          You are {ownPlace(tournament)}.{" "}
          {standing.on_streak && <b>You are on a streak, so your games count double.</b>}
        </p>
      )}
    </>
  );
}

interface OwnProps {
  tournament: Tournament;
  bracket: Bracket | null;
  /** The code in a friend's invitation. */
  team: string | undefined;
}

export function OwnPart({ tournament, bracket, team }: OwnProps) {
  const part = useKeptFocus<HTMLElement>();
  const { id, state, you, open } = tournament;
  if (state === "cancelled" || (you === null && !open)) return null;
  const invitedElsewhere = isUpcoming(tournament) && you !== null && team !== undefined && team !== you.team;
  return (
    <section ref={part} tabIndex={-1} class="panel stack" aria-label="Your part">
      {you ? (
        <Taking tournament={tournament} you={you} bracket={bracket} />
      ) : (
        <Entering tournament={tournament} team={team} />
      )}
      {invitedElsewhere && (
        <button type="button" class="button" onClick={() => register(id, team)}>
          Change to the team that invited you
        </button>
      )}
      {you?.contending && <Leaving tournament={tournament} you={you} />}
    </section>
  );
}
