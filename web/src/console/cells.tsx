// Small pieces that fill the cells of several tables.

import { Avatar } from "../art/Avatar";
import { PlayerName } from "../shell/PlayerName";
import { moment, signed } from "../wording";
import { href } from "./route";
import { session, type Wire } from "./session";

interface Someone {
  name: string;
  simulated: boolean;
  avatar: string | null;
}

/** A bot has no id, and so no page. */
export function Person({ of, id }: { of: Someone; id: string | null }) {
  const shown = (
    <>
      <Avatar seed={of.avatar ?? of.name} bot={id === null} /> <PlayerName of={of} />
    </>
  );
  if (id === null) {
    return (
      <span class="person">
        {shown} <span class="tag">bot</span>
      </span>
    );
  }
  return (
    <a class="person" href={href("players", id)}>
      {shown}
    </a>
  );
}

export function Opponents({ match }: { match: Pick<Wire["PastMatch"], "seat" | "seats"> }) {
  const own = match.seats[match.seat]?.side;
  return (
    <div class="lines">
      {match.seats
        .filter(({ side }) => side !== own)
        .map((seat) => (
          <Person key={seat.seat} of={seat} id={seat.player} />
        ))}
    </div>
  );
}

export function PlayerLink({ to }: { to: Someone & { id: string } }) {
  return <Person of={to} id={to.id} />;
}

/** Of the hall's own ids only a match's has this shape. An imported result, for one, has no page. */
export function hasMatchPage(id: string): boolean {
  return !id.startsWith("lh_") || /^lh_[a-z2-7]{16}$/.test(id);
}

export function MatchLink({ id }: { id: string }) {
  if (!hasMatchPage(id)) return <code>{id}</code>;
  return (
    <a class="link" href={href("matches", id)}>
      <code>{id}</code>
    </a>
  );
}

export function LadderLink({ id }: { id: string }) {
  return (
    <a class="link" href={href("ladders", id)}>
      {id}
    </a>
  );
}

/** Only an admin has a page for it here. */
export function TournamentLink({ to }: { to: { id: string; title: string } }) {
  if (session.value?.key.role !== "admin") return <bdi>{to.title}</bdi>;
  return (
    <a class="link" href={href("tournaments", to.id)}>
      <bdi>{to.title}</bdi>
    </a>
  );
}

export function When({ at }: { at: string }) {
  return <time dateTime={at}>{moment(at)}</time>;
}

/** What somebody wrote. */
export function Written({ text }: { text: string }) {
  return <bdi class="written">{text}</bdi>;
}

export function Change({ by }: { by: number }) {
  return (
    <span class="score-change" data-sign={Math.sign(by)}>
      {signed(by)}
    </span>
  );
}

export function Status({ tone, children }: { tone?: "open" | "live" | false; children: string }) {
  return (
    <span class="status" data-tone={tone || undefined}>
      {children}
    </span>
  );
}

export function Figures({ of }: { of: Record<string, string> }) {
  return (
    <dl class="headline">
      {Object.entries(of).map(([label, figure]) => (
        <div key={label} class="panel">
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
