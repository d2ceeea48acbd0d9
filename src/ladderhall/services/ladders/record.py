"""One edition of a ladder's record, as a transaction sees it: its head, its rules and its formulas."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from ladderhall.core.ladders.record import Fact, Item, Standing
from ladderhall.core.ladders.scoring import Key, Scores
from ladderhall.core.ladders.timeline import Timeline
from ladderhall.rulebook.ladders import Formula
from ladderhall.services.rulebook import effective
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, results, standings
from ladderhall.store.ladders.standings import Exclusion
from ladderhall.store.rulebook import versions


class Record:
    """It starts as the published edition. A rebuild points it at the one that it stages."""

    def __init__(self, db: Db, name: str, timeline: Timeline | None = None) -> None:
        self.db, self.name, self.head = db, name, editions.head(db, name)
        self.timeline = timeline or effective.timeline(db, name)
        self.edition, self.basis = self.head.edition, self.head.basis
        self.disqualified: Collection[str] | None = None
        """Set where it must stay as a rebuild found it."""
        self.newly_disqualified: Collection[str] = ()
        """Those who will be by the time that it is published."""
        self.keeps_starts = True
        self._formulas: dict[str, Formula] = {}
        self.new_formulas: set[Formula] = set()
        self._exclusions: dict[str, Exclusion | None] = {}
        self.begun: set[str] = set()
        """The seasons that are known to take this transaction's results."""

    @property
    def rated(self) -> bool:
        return self.timeline.newest.rated

    def use(self, formula: Formula) -> str:
        """Gives its id."""
        self._formulas[id_ := results.formula_id(formula)] = formula
        self.new_formulas.add(formula)
        return id_

    def new_item(self, id_: str, at: int, formula: Formula, fact: Fact) -> Item:
        return Item(at, self.head.next_number(), id_, self.timeline.season_at(at), self.use(formula), fact)

    def formula_of(self, item: Item) -> Formula:
        id_ = (item.number <= self.basis.rerated and self.basis.formula) or item.formula
        if id_ not in self._formulas:
            self._formulas[id_] = results.formula(self.db, id_)
        return self._formulas[id_]

    def scores(self, players: Collection[str], seasons: Iterable[str] = ()) -> Scores:
        """For scoring these players. A season of points keeps the start that its first player had."""
        disqualified = self.disqualified
        if disqualified is None:
            disqualified = {p for p, why in self._excluded(players).items() if why == "disqualified"}
        found = {s: versions.start_of(self.db, self.name, s) for s in seasons} if self.keeps_starts else {}
        return Scores(
            self.timeline, disqualified, {s: start for s, start in found.items() if start is not None}
        )

    def on_boards(self, new: Mapping[Key, Standing]) -> dict[Key, Standing]:
        """A disqualified player has no place. A deleted one keeps only those of closed seasons."""
        off = self._excluded({player for player, _ in new})
        off |= dict.fromkeys(self.newly_disqualified, "disqualified")
        deleted = {player for player, why in off.items() if why == "deleted"}
        had = standings.of_edition(self.db, self.name, self.head.edition, deleted) if deleted else {}
        return {
            key: replace(own, placed=False) if key[0] in off and not (key in had and had[key].placed) else own
            for key, own in new.items()
        }

    def _excluded(self, players: Collection[str]) -> dict[str, Exclusion]:
        if unknown := set(players).difference(self._exclusions):
            self._exclusions |= dict.fromkeys(unknown) | standings.excluded(self.db, unknown)
        return {player: why for player in players if (why := self._exclusions[player])}
