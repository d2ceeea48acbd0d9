import type { Notice } from "../api/types";
import { Icon, type IconName } from "../art/Icon";
import { acknowledgeNotice } from "../state/actions";
import { notices } from "../state/notices";
import { href, route } from "../state/route";
import { checkIn } from "../state/tournamentActions";

/** Null for a prize, which has a window of its own. */
const ICONS: Record<Notice["kind"], IconName | null> = {
  away: "warning",
  refund: "cup",
  prize: null,
  gift: "gift",
  void: "flag",
  check_in: "bracket",
  match_due: "bracket",
  no_show: "warning",
  search_ended: "search",
  barred: "warning",
  team_short: "people",
  team_withdrawn: "warning",
  champion: "crown",
  cancelled: "warning",
};

function pageOf({ kind, tournament }: Notice): string | null {
  if (tournament !== null) return href({ screen: "tournament", id: tournament });
  if (kind === "void") return href({ screen: "games" });
  return kind === "gift" ? href({ screen: "wallet" }) : null;
}

function onItsPage({ tournament }: Notice): boolean {
  return route.value.screen === "tournament" && route.value.id === tournament;
}

/** A tournament's own page already says what to do next. */
function redundant(notice: Notice): boolean {
  return onItsPage(notice) && (notice.kind === "check_in" || notice.kind === "match_due");
}

function Note({ notice }: { notice: Notice }) {
  const id = notice.tournament;
  const icon = ICONS[notice.kind];
  if (icon === null) return null;
  const page = pageOf(notice);
  return (
    <div class="note" data-kind={notice.kind}>
      <Icon name={icon} />
      <p>
        <strong>{notice.message}</strong> {notice.explanation.message}
      </p>
      <div class="row-actions">
        {page !== null && !onItsPage(notice) && (
          <a class="button" href={page}>
            View
          </a>
        )}
        {id !== null && notice.kind === "check_in" && (
          <button type="button" class="button primary" onClick={() => checkIn(id)}>
            Check in
          </button>
        )}
        <button type="button" class="button" onClick={() => acknowledgeNotice(notice.id)}>
          Got it
        </button>
      </div>
    </div>
  );
}

export function Notices({ shown }: { shown(notice: Notice): boolean }) {
  return (
    <div class="notices" role="status">
      {notices.value
        .filter((notice) => shown(notice) && !redundant(notice))
        .map((notice) => (
          <Note key={notice.id} notice={notice} />
        ))}
    </div>
  );
}
