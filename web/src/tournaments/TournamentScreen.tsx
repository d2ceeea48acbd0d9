import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/routes";
import type { Bracket, Tournament } from "../api/types";
import { Avatar } from "../art/Avatar";
import { Icon } from "../art/Icon";
import { ClosedNote } from "../restrictions/ClosedNote";
import { fullTitle } from "../shell/catalogue";
import { Page } from "../shell/Page";
import { Stale, Unloaded } from "../shell/Placeholder";
import { secondsUntil, setServerTime, useServerNow } from "../state/clock";
import { findMode, formatOf } from "../state/hall";
import { useLoading } from "../state/loading";
import { tournamentNews } from "../state/tournaments";
import { useWatch } from "../state/watch";
import { countdown, moment, whole } from "../wording";
import { BracketView } from "./BracketView";
import { EntrantName } from "./EntrantName";
import { Entrants } from "./Entrants";
import { OwnPart } from "./OwnPart";
import { openSpot, roundName } from "./rounds";
import { isUpcoming, Stage } from "./Stage";
import "./tournament.css";

const REREAD_MS = 1000;

/** Follows `seq`, but no faster than a large bracket, which changes all the time, is worth reading. */
function useThrottled(seq: number, held: boolean): number {
  const [passed, setPassed] = useState(seq);
  const passedAt = useRef(-Infinity);
  useEffect(() => {
    if (held || seq === passed) return;
    const timer = setTimeout(
      () => {
        passedAt.current = performance.now();
        setPassed(seq);
      },
      passedAt.current + REREAD_MS - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [seq, held]);
  return passed;
}

function useTournament(id: string) {
  useWatch("tournament", id);
  const news = tournamentNews.value;
  // A read that is under way is waited for, or on a slow line each would be overtaken by the next.
  const [reading, setReading] = useState(false);
  const seq = useThrottled(news?.id === id ? news.seq : 0, reading);
  return useLoading(async () => {
    setReading(true);
    const read = await Promise.all([api.tournament(id), api.bracket(id)]).finally(() => setReading(false));
    setServerTime(read[0].now);
    return read;
  }, [seq]);
}

function Headline({ tournament, bracket }: { tournament: Tournament; bracket: Bracket }) {
  const { state, champion, starts_at } = tournament;
  const upcoming = isUpcoming(tournament);
  const now = useServerNow(500, upcoming);
  if (champion) {
    return (
      <section class="champion" aria-label="Champion">
        <Icon name="crown" />
        <div>
          {champion.players.map(({ id, avatar }) => (
            <Avatar key={id} seed={avatar} />
          ))}
        </div>
        <p class="eyebrow">Champion</p>
        <h2>
          <EntrantName of={champion} />
        </h2>
      </section>
    );
  }
  if (upcoming) {
    return (
      <p role="timer">
        Starts in <b>{countdown(secondsUntil(starts_at, now))}</b>
      </p>
    );
  }
  if (state === "running" && bracket.rounds.length > 0) {
    return (
      <p>
        Now playing <b>{roundName(openSpot(bracket).round, bracket.rounds.length)}</b>
      </p>
    );
  }
  return (
    <p>
      {state === "finished" ? (
        "Nobody came through to win."
      ) : (
        <b>{state === "cancelled" ? "Called off" : "Starting"}</b>
      )}
    </p>
  );
}

function Facts({ tournament }: { tournament: Tournament }) {
  const { check_in_at, starts_at, entrants, max_entrants, team_size } = tournament;
  const upcoming = isUpcoming(tournament);
  const facts = [
    ...(upcoming ? [["Check-in from", moment(check_in_at)]] : []),
    ["Start", moment(starts_at)],
    [
      team_size > 1 ? "Teams" : "Players",
      `${whole(entrants)}${upcoming ? ` of ${whole(max_entrants)}` : ""}`,
    ],
  ];
  return (
    <dl class="ledger">
      {facts.map(([label, fact]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}

export function TournamentScreen({ id, team }: { id: string; team: string | undefined }) {
  const loading = useTournament(id);
  if (loading.value === undefined) {
    return (
      <Page title="Tournament" back={{ screen: "tournaments" }}>
        <Unloaded loading={loading} what="the tournament" />
      </Page>
    );
  }
  const [tournament, bracket] = loading.value;
  const mode = findMode(tournament.mode);
  return (
    <Page
      wide
      title={tournament.title}
      subtitle={
        <>
          {fullTitle(tournament.mode)}
          {mode && ` · ${formatOf(mode)}`} <Stage of={tournament} />
        </>
      }
      back={{ screen: "tournaments" }}
    >
      <div class="page-body">
        <Stale loading={loading} />
        {tournament.state !== "finished" && tournament.state !== "cancelled" && <ClosedNote />}
        <div class="tournament-top">
          <div class="tournament-hero felt">
            <Headline tournament={tournament} bracket={bracket} />
            <Facts tournament={tournament} />
          </div>
          <OwnPart tournament={tournament} bracket={bracket} team={team} />
        </div>
        {bracket.rounds.length > 0 ? (
          <BracketView
            bracket={bracket}
            own={tournament.you?.entrant.number}
            external={Boolean(mode?.external)}
            cancelled={tournament.state === "cancelled"}
          />
        ) : (
          tournament.state !== "cancelled" && <Entrants entrants={bracket.entrants} />
        )}
      </div>
    </Page>
  );
}
