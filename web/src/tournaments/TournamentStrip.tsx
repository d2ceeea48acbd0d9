// Over a player's own table. In an arena one game follows another at once, so the pause must be here.
import type { Match, Registration, Tournament } from "../api/types";
import { isLive, playingOut } from "../state/live";
import { useWatch } from "../state/watch";
import { ordinal } from "../wording";
import { Countdown } from "./Countdown";
import { EntrantNames } from "./EntrantName";
import { latestNotice, readTournament, useFollowed } from "./following";
import { hasResult, ownPlace, register, seriesScore, withdraw } from "./own";
import { pointsOf } from "./wording";
import "./strip.css";

interface Props {
  tournament: Tournament;
  you: Registration;
  playing: boolean;
}

function InArena({ tournament, you, playing }: Props) {
  const { id, ends_at, paused } = tournament;
  const away = you.entrant.withdrawn;
  return (
    <>
      <p>
        {you.standing &&
          hasResult(you.standing) &&
          `${ordinal(you.standing.rank)} · ${pointsOf(you.standing.points)} · `}
        {you.standing?.on_streak && "streak ×2 · "}
        {paused || ends_at === null ? (
          "the arena is paused"
        ) : (
          <>
            <Countdown to={ends_at} /> left
          </>
        )}
        {!playing && !away && !paused && !you.pairing?.live && " · finding your next game…"}
      </p>
      <button type="button" class="link" onClick={() => (away ? register(id) : withdraw(id))}>
        {away ? "Resume" : playing ? "Pause after this" : "Pause"}
      </button>
    </>
  );
}

function InRounds({ tournament, you, playing }: Props) {
  const series = seriesScore(tournament, you);
  if (playing) return series ? <p>{series}</p> : null;
  const { pairing, opponents } = you;
  if (!you.contending || pairing?.live) return null;
  if (tournament.paused) return <p>The tournament is paused.</p>;
  if (pairing?.held) return <p>It is drawn, and the organiser decides who goes through.</p>;
  if (!pairing?.due_at || pairing.decision !== null)
    return <p>Waiting for the other tables. If you have another match, it opens by itself.</p>;
  return (
    <p role="timer">
      {series && `${series}. `}Next: <EntrantNames of={opponents} />, in <Countdown to={pairing.due_at} />
    </p>
  );
}

export function TournamentStrip({ id, match }: { id: string; match: Match }) {
  // The table shows how its match ended before this gives it away.
  const playing = isLive(match) || playingOut.value;
  // Thousands may be playing, and need no word of each other's results until they have finished.
  useWatch("tournament", playing ? null : id);
  const tournament = useFollowed(
    id,
    () => readTournament(id),
    [playing, latestNotice(id)],
    ({ entrants }) => entrants,
  ).value;
  if (!tournament?.you || tournament.you.entrant.removed) return null;
  const Part = tournament.format === "arena" ? InArena : InRounds;
  return (
    <aside class="tournament-strip" aria-label="Tournament">
      {tournament.state === "running" && (
        <Part tournament={tournament} you={tournament.you} playing={playing} />
      )}
      {tournament.state === "finished" && <p>The tournament is over. You finished {ownPlace(tournament)}.</p>}
    </aside>
  );
}
