"""Creating tournaments, by request and from the rulebook's schedules."""

from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.tournament import EntryConditions, Tournament, next_start
from ladderhall.rulebook.tournaments import KnockoutRules, TournamentRules, all_play_all
from ladderhall.services.accounts import audit
from ladderhall.services.hall import Work
from ladderhall.services.tournaments import rounds
from ladderhall.services.tournaments.draft import Draft
from ladderhall.store.accounts.keys import Key
from ladderhall.store.tournaments import tournaments

_AS_GIVEN = {
    "title",
    "mode",
    "format",
    "rounds",
    "lasts",
    "cycles",
    "playoff",
    "best_of",
    "draws",
    "seeding",
    "rated",
    "prizes",
}


def create(
    work: Work, rules: TournamentRules, starts_at: int, schedule: str | None = None, id_: str | None = None
) -> Tournament:
    mode = work.hall.mode(rules.mode)
    if not schedule:
        _require_workable(work, rules)
    if starts_at <= work.now:
        raise Refusal("invalid_request.starts_in_past")
    times, sizes = mode.knockout or KnockoutRules(), mode.table_sizes(rules)
    checks_in = not mode.correspondence if rules.check_in is None else rules.check_in
    check_in_at = starts_at - times.check_in * checks_in
    tournament = Tournament(
        id=id_ or work.new_id(),
        schedule=schedule,
        team_size=len(mode.tournament_layouts[sizes[0]][0]),
        max_entrants=rules.most_entrants,
        check_in_at=check_in_at,
        starts_at=starts_at,
        state="check_in" if work.now >= check_in_at else "registration",
        rest=times.rest,
        no_show=times.no_show,
        reconnect=times.reconnect,
        search_closes=times.search_closes,
        table_sizes=sizes,
        entry=EntryConditions(**rules.entry.model_dump()),
        correspondence=mode.correspondence,
        **rules.model_dump(include=_AS_GIVEN),
    ).starting(starts_at)
    Draft(work, tournament).save()
    return tournament


def create_by(
    work: Work, key: Key, rules: TournamentRules, starts_at: int, id_: str | None = None
) -> Tournament:
    """A repeat gives the tournament as it is now, even if its start has passed."""
    if id_ and (earlier := tournaments.find(work.db, id_)):
        return earlier
    made = create(work, rules, starts_at, id_=id_)
    audit.record(work, key, "tournament.created", made.id, made.title)
    return made


def keep_schedules(work: Work) -> None:
    """Each schedule always has one tournament open for registration."""
    for name, schedule in work.hall.rulebook.tournaments.items():
        latest = tournaments.latest_of(work.db, name)
        if latest is None or not latest.upcoming:
            create(
                work, schedule, next_start(schedule, max(work.now, latest.starts_at if latest else 0)), name
            )


def _require_workable(work: Work, rules: TournamentRules) -> None:
    """A schedule was judged with its rulebook."""
    mode = work.hall.mode(rules.mode)
    if (rules.entry.min_rating, rules.entry.max_rating) != (None, None) and not rounds.seeding_ladder(
        work, mode
    ):
        raise Refusal("wrong_mode.no_ladder", mode=rules.mode)
    match mode.tournament_fault(rules):
        case None:
            return
        case "sides":
            raise Refusal("wrong_mode.tournament", mode=rules.mode)
        case "two_sides":
            raise Refusal("wrong_mode.two_sides", mode=rules.mode)
        case "rated":
            raise Refusal("wrong_mode.no_ladder", mode=rules.mode)
        case "table_size":
            raise Refusal("invalid_request.table_size", sizes=[str(size) for size in mode.tournament_layouts])
        case "max_entrants":
            raise Refusal("invalid_request.too_few_entrants", least=min(mode.table_sizes(rules)))
        case "rounds":
            most = all_play_all(rules.most_entrants)
            raise Refusal("invalid_request.swiss_rounds", entrants=rules.most_entrants, most=most)
