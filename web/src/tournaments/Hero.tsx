// The top of a tournament's page: where it has got to.
import type { Bracket, Tournament } from "../api/types";
import { Avatar } from "../art/Avatar";
import { Icon } from "../art/Icon";
import { href } from "../state/route";
import { moment, whole } from "../wording";
import { Countdown } from "./Countdown";
import { EntrantName } from "./EntrantName";
import { Facts } from "./Facts";
import { openSpot, roundTitle } from "./rounds";
import { isUpcoming } from "./Stage";
import { isElimination } from "./wording";

interface Props {
  tournament: Tournament;
  bracket: Bracket | null;
}

function Progress({ tournament, bracket }: Props) {
  const { state, starts_at, ends_at, round, rounds, in_playoff } = tournament;
  if (isUpcoming(tournament))
    return (
      <p role="timer">
        Starts in <Countdown to={starts_at} />
      </p>
    );
  if (state === "cancelled")
    return (
      <p>
        <b>Called off</b>
      </p>
    );
  if (state === "finished") {
    const vacant = isElimination(tournament) || in_playoff;
    return (
      <p>
        <b>Finished</b> {vacant ? "Nobody came through to win." : "Nobody is alone in first place."}
      </p>
    );
  }
  if (tournament.paused)
    return (
      <p>
        <b>Paused</b> Matches that are on are played out. No other opens until the organiser resumes it.
      </p>
    );
  if (ends_at !== null)
    return (
      <p role="timer">
        Ends in <Countdown to={ends_at} />
      </p>
    );
  if (bracket)
    return (
      <p>
        Now playing <b>{roundTitle(bracket.rounds, openSpot(bracket).round)}</b>
      </p>
    );
  if (round === null || rounds === null || in_playoff)
    return (
      <p>
        <b>Starting</b>
      </p>
    );
  return (
    <p>
      Now playing{" "}
      <b>
        Round {round + 1} of {rounds}
      </b>
    </p>
  );
}

function Headline({ tournament, bracket }: Props) {
  const { champion, top_match, cut_short, you } = tournament;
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
  return (
    <div class="headline">
      <Progress tournament={tournament} bracket={bracket} />
      {cut_short && <p>{cut_short.message}</p>}
      {top_match !== null && !you?.pairing?.live && (
        <a class="button" href={href({ screen: "table", id: top_match })}>
          <Icon name="eye" /> Watch the top table
        </a>
      )}
    </div>
  );
}

export function Hero({ tournament, bracket }: Props) {
  const { check_in, check_in_at, starts_at, ends_at, entrants, max_entrants, team_size } = tournament;
  const upcoming = isUpcoming(tournament);
  const facts = [
    ...(upcoming && check_in ? [["Check-in from", moment(check_in_at)]] : []),
    ["Start", moment(starts_at)],
    ...(upcoming && ends_at !== null ? [["End", moment(ends_at)]] : []),
    [
      team_size > 1 ? "Teams" : "Players",
      `${whole(entrants)}${upcoming ? ` of ${whole(max_entrants)}` : ""}`,
    ],
  ];
  return (
    <div class="tournament-hero felt">
      <Headline tournament={tournament} bracket={bracket} />
      <Facts of={facts} />
    </div>
  );
}
