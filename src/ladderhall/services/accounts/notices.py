"""What each notice says, and the tournament's title that some of them need."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ladderhall.core.message import Message
from ladderhall.core.tournaments.registration import Tournament
from ladderhall.services.hall import Work
from ladderhall.store import tournaments
from ladderhall.store.accounts import notices
from ladderhall.store.accounts.notices import Notice, NoticeKind


def notify_of_tournament(
    work: Work, players: Collection[str], kind: NoticeKind, tournament: Tournament
) -> None:
    added = notices.add(work.db, players, kind, work.now, tournament=tournament.id)
    work.updates.extend(replace(notice, tournament_title=tournament.title) for notice in added)


def unread(work: Work, players: Iterable[str]) -> list[Notice]:
    """A tournament is read once for its title, however many of the notices are about it."""
    found = [notice for player in players for notice in notices.unacknowledged(work.db, player)]
    about = {notice.tournament for notice in found if notice.tournament}
    titles = {
        id_: tournament.title for id_ in sorted(about) if (tournament := tournaments.find(work.db, id_))
    }
    return [replace(notice, tournament_title=titles.get(notice.tournament or "")) for notice in found]


def messages(notice: Notice) -> tuple[Message, Message]:
    """Its headline, and the explanation that follows."""
    title, change = notice.tournament_title, notice.change or 0
    match notice.kind:
        case "away":
            return Message("notice.away.headline"), Message("notice.away.explanation")
        case "refund":
            return Message("notice.refund.headline", change=change), Message("notice.refund.explanation")
        case "prize":
            return Message("notice.prize.headline", place=notice.place or 0), Message(
                "notice.prize.explanation"
            )
        case "gift":
            return Message("notice.gift.headline", coins=change), Message("notice.gift.explanation")
        case "void":
            return Message("notice.void.headline"), Message("notice.void.explanation", change=change)
        case "check_in":
            return Message("notice.check_in.headline", title=title), Message("notice.check_in.explanation")
        case "match_due":
            return Message("notice.match_due.headline", title=title), Message("notice.match_due.explanation")
        case "no_show":
            return Message("notice.no_show.headline", title=title), Message("notice.no_show.explanation")
        case "search_ended":
            return Message("notice.search_ended.headline", title=title), Message(
                "notice.search_ended.explanation"
            )
        case "barred":
            return Message("notice.barred.headline", title=title), Message("notice.barred.explanation")
        case "team_short":
            return Message("notice.team_short.headline", title=title), Message(
                "notice.team_short.explanation"
            )
        case "team_withdrawn":
            return Message("notice.team_withdrawn.headline", title=title), Message(
                "notice.team_withdrawn.explanation"
            )
        case "champion":
            return Message("notice.champion.headline", title=title), Message("notice.champion.explanation")
        case "cancelled":
            return Message("notice.cancelled.headline", title=title), Message("notice.cancelled.explanation")
