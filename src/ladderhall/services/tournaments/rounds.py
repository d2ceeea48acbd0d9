"""Asks a tournament's format for pairings: at the start, after each round, and in an arena at any time."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.arena import NEXT_REMATCH_AFTER, REMATCH_AFTER
from ladderhall.core.tournaments.elimination import Elimination
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.format import Contender, Field
from ladderhall.core.tournaments.pairing import Pairing, Spot
from ladderhall.core.tournaments.tournament import Announcement, Cut
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.tournaments import all_play_all
from ladderhall.services.hall import Work
from ladderhall.services.ladders import boards
from ladderhall.services.tournaments import matches
from ladderhall.services.tournaments.draft import Draft
from ladderhall.store.tournaments import entrants, pairings

# How many of an arena's free entrants are compared, the longest waiting first.
MOST_IN_POOL = 64


def start(draft: Draft) -> None:
    """Seeds the complete, checked-in entrants. An arena has no seeds, and pairs whoever checks in."""
    work, tournament = draft.work, draft.tournament
    if tournament.format == "arena":
        draft.change(state="running", pair_at=work.now)
        return
    field = sorted(draft.load_field(), key=lambda entrant: entrant.entered)
    there = [entrant for entrant in field if entrant.present(tournament)]
    if len(there) < min(tournament.table_sizes):
        cancel(draft, "too_few_entrants")
        return
    draft.tell([player for e in field if not e.present(tournament) for player in e.players], "no_show")
    there = rated(work, work.hall.mode(tournament.mode), there)
    if tournament.seeding == "rating":
        there.sort(key=lambda entrant: -entrant.rating)
    draft.renumber(work.rng().shuffled(there) if tournament.seeding == "random" else there)
    draft.change(state="running")
    if tournament.table_sizes[0] == 2 and (tournament.rounds or 0) > all_play_all(len(there)):
        draft.change(rounds=all_play_all(len(there)), cut="too_many_rounds")


def cancel(draft: Draft, why: Cut) -> None:
    """Matches that are on are played out."""
    if not (tournament := draft.tournament).over:
        draft.change(state="cancelled", cut=why, announcement=Announcement("cancelled", tournament.size))


def seeding_ladder(work: Work, mode: Mode) -> str | None:
    same_game = (other.ladder for other in work.hall.rulebook.modes.values() if other.game == mode.game)
    return next(
        filter(None, [mode.knockout.seeding if mode.knockout else None, mode.ladder, *same_game]), None
    )


def scores(work: Work, mode: Mode, people: Collection[str]) -> dict[str, int]:
    ladder = seeding_ladder(work, mode)
    return boards.scores(work, ladder, people) if ladder else dict.fromkeys(people, 0)


def rated(work: Work, mode: Mode, some: Sequence[Entrant]) -> list[Entrant]:
    """Each with its players' mean score."""
    found = scores(work, mode, [player for entrant in some for player in entrant.players])
    return [replace(e, rating=round(sum(found[p] for p in e.players) / len(e.players))) for e in some]


def go_on(draft: Draft) -> None:
    """Once every pairing is decided, there is another round, a playoff, or the end."""
    work, tournament = draft.work, draft.tournament
    if not tournament.playing or tournament.format == "arena":
        return
    draft.flush()
    if not pairings.all_decided(work.db, tournament.id):
        return
    if tournament.in_bracket and tournament.round is not None:
        draft.change(state="finished")
    elif drawn := tournament.rules.pair(rank(draft)):
        draft.draw(drawn)
    else:
        played = 0 if tournament.round is None else tournament.round + 1
        if played < (tournament.rounds or 0):
            draft.change(rounds=played, cut="no_pairing_left")
        _play_off(draft, played)


def rank(draft: Draft) -> Field:
    """Works out the tie-breaks, which takes the whole field. Gives it."""
    tournament = draft.tournament
    contenders = [entrant.contender(tournament) for entrant in draft.load_field()]
    stored = pairings.page(draft.work.db, tournament.id)
    field = Field(contenders, [draft.pairings.get(p.spot, p) for p in stored if p.section == "main"])
    for standing in tournament.rules.standings(field) if tournament.rules.tie_breaks else ():
        entrant = draft.entrants[standing.entrant]
        draft.put_entrant(replace(entrant, tie=standing.rank, tie_breaks=standing.tie_breaks))
    return field


def pair_arena(draft: Draft) -> None:
    """Whoever is away is set aside until there is news of them."""
    work, tournament = draft.work, draft.tournament
    draft.flush()
    pool = draft.keep_entrants(entrants.free(work.db, tournament.id, MOST_IN_POOL))
    ready = matches.ready(draft, pool)
    for entrant in pool:
        draft.set_free(entrant.number, entrant.number in ready)
    # With no table in play, nobody else is about to be free.
    spared = (
        NEXT_REMATCH_AFTER if len(pool) < MOST_IN_POOL and pairings.all_decided(work.db, tournament.id) else 0
    )
    waiting = [
        e.contender(tournament, spared + work.now - (e.free_since or 0)) for e in pool if e.number in ready
    ]
    drawn = tournament.rules.pair(Field(waiting, start=tournament.paired))
    opened = drawn[: matches.MOST_OPENED_AT_ONCE]
    matches.look_at(draft, opened, ready)
    pair_at = None
    if len(drawn) > len(opened) or (len(pool) == MOST_IN_POOL and (opened or len(ready) < len(pool))):
        pair_at = work.now
    elif len(ready) - sum(len(pairing.entrants) for pairing in opened) >= tournament.table_sizes[0]:
        pair_at = work.now + REMATCH_AFTER // 4
    paired_at = work.now if opened else tournament.paired_at
    draft.note(paired=tournament.paired + len(opened), paired_at=paired_at, pair_at=pair_at)


def redraw_playoff(draft: Draft) -> list[Pairing]:
    """After the field is ranked anew. Gives the pairings that it has changed, as they were.

    Once the playoff has begun its seeds stand, and a new qualifier takes the place of one who drops out.
    """
    tournament, first = draft.tournament, draft.tournament.round or 0
    bracket = draft.keep_pairings(pairings.page(draft.work.db, tournament.id, Spot(first, 0)))
    field = sorted(draft.entrants.values(), key=lambda entrant: entrant.seed)
    before = [entrant.number for entrant in field if entrant.qualified]
    best = [entrant.number for entrant in field if entrant.qualified or entrant.active][: len(before)]
    for number in set(before) ^ set(best):
        draft.put_entrant(replace(draft.entrants[number], qualified=number in best))
    opening = [pairing for pairing in bracket if pairing.round == first]
    if any(pairing.matches or pairing.by_organiser or pairing.absent for pairing in bracket):
        out, new = [n for n in before if n not in best], [n for n in best if n not in before]
        instead: dict[int | None, int] = dict(zip(out, new, strict=True))
        tables = [tuple(instead.get(number, number) for number in old.entrants) for old in opening]
    else:
        drawn = Elimination().pair(Field([Contender(number) for number in best], start=first))
        tables = [pairing.entrants for pairing in drawn[: len(opening)]]
    changed = (pair for pair in zip(opening, tables, strict=True) if pair[0].entrants != pair[1])
    return [was for old, table in changed for was in draft.put(replace(progress.blank(old), entrants=table))]


def _play_off(draft: Draft, first_round: int) -> None:
    """Of equals at the cut, the better seed goes through."""
    tournament = draft.tournament
    field = sorted(draft.entrants.values(), key=lambda entrant: entrant.seed)
    best = [c for entrant in field if (c := entrant.contender(tournament)).active][: tournament.playoff or 0]
    if len(best) < 2:
        draft.change(state="finished")
        return
    through = {contender.number for contender in best}
    for entrant in field:
        draft.put_entrant(replace(entrant, qualified=entrant.number in through))
    draft.change(in_playoff=True)
    draft.draw(Elimination().pair(Field(best, start=first_round)))
