"""Closing seasons. The freeze, every prize and every notice are one transaction, so they happen once."""

from ladderhall.core.events import Happened, PrizeData, SeasonData
from ladderhall.core.ladders.seasons import prize_for, season_named
from ladderhall.rulebook.ladders import Ladder
from ladderhall.services import deadlines
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.store import coins
from ladderhall.store.accounts import notices
from ladderhall.store.coins import CoinEntry
from ladderhall.store.ladders import boards, seasons
from ladderhall.store.ladders.boards import Board


def close_due(work: Work, season_key: str) -> None:
    """Closes each overdue season of the same ladder, oldest first."""
    name = season_key.partition("/")[0]
    for season, closes_at in seasons.ended(work.db, name, work.now):
        ladder = effective.of_season(work, name, season)
        if ladder and (rules := ladder.season):
            # Its zone may have changed since it began.
            ends_at = max(closes_at, season_named(rules, season).ends_at)
            closes_at = deadlines.after(work, ends_at, rules.close_after)
        if closes_at > work.now:
            seasons.put_off(work.db, name, season, closes_at)
            continue
        board = Board(name, season, ladder.board.min_rounds if ladder else 1)
        seasons.close(work.db, name, season, board.min_rounds, work.now)
        paid = _pay(work, ladder, board) if ladder and ladder.prizes else []
        feed.record(work, [("season.closed", SeasonData(name, season)), *paid])


def _pay(work: Work, ladder: Ladder, board: Board) -> list[Happened]:
    winners = [row.player.id for row in boards.page(work.db, board, None, ladder.prizes[-1].up_to)]
    prizes, paid = [], list[Happened]()
    for place, player in enumerate(winners, 1):
        amount = prize_for(ladder, place)
        once = f"{board.ladder}/{board.season}/{player}"
        prizes.append(
            CoinEntry(work.now, player, "prize", once, amount, 0, board.ladder, board.season, place)
        )
        about = {"ladder": board.ladder, "season": board.season, "place": place, "change": amount}
        work.updates.extend(notices.add(work.db, [player], "prize", work.now, **about))
        paid.append(("prize.granted", PrizeData(board.ladder, board.season or "", player, place, amount)))
    coins.post(work.db, *prizes)
    return paid
