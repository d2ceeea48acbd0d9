"""Searching for a match: making and cancelling tickets."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from ladderhall.core.matchmaking import matchmaker
from ladderhall.core.matchmaking.tickets import Ticket, party_strengths
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.registration import on_call
from ladderhall.rulebook.modes import Mode
from ladderhall.services.accounts import access, external_players
from ladderhall.services.accounts.access import Caller
from ladderhall.services.hall import Work
from ladderhall.services.ladders import boards
from ladderhall.services.matches import correspondence, seating, ticket_updates
from ladderhall.services.matchmaking import cooldowns, matching, ready_checks, room_members
from ladderhall.services.updates import Alarm
from ladderhall.store import tournaments
from ladderhall.store.accounts.players import Player
from ladderhall.store.cluster import connections
from ladderhall.store.matches import seats
from ladderhall.store.matchmaking import tickets

_MOST_DUE = 500


def join(
    work: Work,
    players: Sequence[str],
    mode: str,
    by_server: bool = False,
    attributes: Mapping[str, str] | None = None,
) -> Ticket:
    """The players are a party, if there are several. The same search again gives the same ticket."""
    rules, attributes = work.hall.mode(mode, "queue"), dict(attributes or {})
    require_allowed(work, players, mode, rules, by_server)
    earlier = _rivals(work, players, mode, rules)
    for ticket in earlier:
        if (ticket.mode, set(ticket.players), ticket.attributes) == (mode, set(players), attributes):
            if not by_server or ticket.by_server:
                return ticket
            (taken_over,) = ticket_updates.save(work, [replace(ticket, by_server=True, cancel_at=None)])
            return matching.around(work, taken_over) if taken_over.state == "waiting" else taken_over
    cooldowns.require_clear(work, players, rules, by_server)
    if rules.correspondence:
        withdraw(work, earlier, ())
        correspondence.require_room(work, players, by_server)
    else:
        claim(work, players, own_choice=True)
    # Leaving a ready check for another search is declining it.
    if earlier:
        cooldowns.require_clear(work, players, rules, by_server)
    return matching.around(work, _new_ticket(work, players, mode, rules, by_server, attributes), arrives=True)


def show(work: Work, caller: Caller, ticket: str) -> Ticket:
    if (found := tickets.find(work.db, ticket)) is None:
        raise Refusal("not_found.ticket")
    if isinstance(caller, Player) and caller.id not in found.players:
        raise Refusal("forbidden.other_player")
    return found


def cancel(work: Work, caller: Caller, ticket: str, player: str | None = None) -> Ticket:
    """Any of a party may. During a ready check it declines."""
    found, players = _acted_on(work, caller, ticket, player)
    if found.state == "matched":
        raise Refusal("already_matched.ticket", match=found.match)
    if found.open:
        withdraw(work, [found], players)
    return show(work, caller, ticket)


def accept(work: Work, caller: Caller, ticket: str, player: str | None = None) -> Ticket:
    """A player accepts for themselves, and a server for one or all. A repeat changes nothing."""
    found, players = _acted_on(work, caller, ticket, player)
    if found.state == "proposed" and (found.accept_by or 0) <= work.now:
        # Its timer is about to fire, and the answer must not depend on which comes first.
        raise Refusal("not_proposed.too_late")
    if found.state == "proposed":
        ready_checks.accept(work, found, players)
    elif found.state != "matched":
        raise Refusal("not_proposed.ticket", state=found.state)
    return show(work, caller, ticket)


def claim(work: Work, players: Collection[str], own_choice: bool = False) -> None:
    """Frees players for a match or a new search, by giving up their tickets and their seats in rooms."""
    withdraw_all(work, players, own_choice)
    room_members.stand_up(work, players)


def withdraw_all(work: Work, players: Collection[str], own_choice: bool = False) -> None:
    """One that they leave by their `own_choice` during a ready check counts toward a cooldown."""
    withdraw(work, tickets.open_among(work.db, players) if players else [], players if own_choice else ())


def withdraw(work: Work, found: Sequence[Ticket], declining: Collection[str]) -> None:
    """All the tickets go before any regrouping, which might otherwise seat one of their players."""
    for ticket in found:
        if ticket.proposal and (struck := set(declining) & set(ticket.players)):
            cooldowns.strike(work, struck, ticket.mode, ticket.proposal)
    _close(work, [(ticket, ticket.closed("cancelled")) for ticket in found])


def follow_sockets(work: Work, players: Collection[str], online: bool, grace: int = 0) -> None:
    """Players' own ticket lasts only a short while without their sockets.

    Whoever has connected is sent it.
    """
    returned = []
    for ticket in tickets.open_among(work.db, players):
        mode = None if ticket.by_server else matching.searched_mode(work, ticket.mode)[1]
        if mode and (queue := mode.queue):
            all_here = online and (
                not ticket.others or len(connections.online(work.db, ticket.players)) == ticket.size
            )
            cancel_at = work.now + grace + queue.cancel_offline_after
            if ticket.others and ticket.cancel_at is not None:
                cancel_at = ticket.cancel_at
            was_dropped = ticket.dropped
            ticket = replace(
                ticket,
                cancel_at=None if all_here else cancel_at,
                had_socket=ticket.had_socket or all_here or not online,
            )
            returned += [ticket] if all_here and was_dropped and ticket.state == "waiting" else []
            tickets.save(work.db, [ticket], work.now)
            work.updates.append(Alarm(ticket.wake_at))
        if online:
            work.updates.append(ticket)
    matching.again(work, returned)


def handle_due(work: Work, mode: str) -> None:
    """When the deadline of one of its tickets has come."""
    due, ended = tickets.due_in(work.db, mode, work.now, _MOST_DUE), []
    for ticket in due:
        if ticket.proposal:
            if late := set(ticket.players) - set(ticket.accepted):
                cooldowns.strike_unanswered(work, ticket, late)
                ended.append((ticket, ticket.closed("cancelled")))
        elif ticket.cancel_at is not None and ticket.cancel_at <= work.now:
            ended.append((ticket, ticket.closed("cancelled")))
        elif ticket.expires_at is not None and ticket.expires_at <= work.now:
            ended.append((ticket, ticket.closed("expired")))
    if any(ticket.starts_at is not None for ticket in due):
        # A countdown belongs to a whole group, which the matchmaker closes or starts as one.
        _close(work, [pair for pair in ended if pair[0].proposal])
        if not matching.in_pools_of(work, due):
            matching.sweep(work, mode)
    else:
        _close(work, ended)
    work.updates.append(Alarm(work.now if len(due) >= _MOST_DUE else None))


def _rivals(work: Work, players: Sequence[str], mode: str, rules: Mode) -> list[Ticket]:
    """The searches that a new one would replace."""
    if not rules.correspondence:
        return tickets.open_among(work.db, players)
    return [t for t in tickets.all_among(work.db, players) if t.correspondence and t.mode == mode]


def _close(work: Work, ended: Sequence[tuple[Ticket, Ticket]]) -> None:
    """Each is a ticket as it was, and as it is closed. The others of its ready check search on."""
    ticket_updates.save(work, [closed for _, closed in ended])
    proposals = sorted({ticket.proposal for ticket, _ in ended if ticket.proposal})
    matching.again(
        work, [ticket for proposal in proposals for ticket in ready_checks.dissolve(work, proposal)]
    )
    # Those who are left are fewer, which may end their countdown.
    matching.in_pools_of(work, [ticket for ticket, _ in ended])


def _acted_on(work: Work, caller: Caller, ticket: str, player: str | None) -> tuple[Ticket, Sequence[str]]:
    """With the players for whom the caller speaks."""
    if not isinstance(caller, Player):
        access.require_role(caller, "server")
    found = show(work, caller, ticket)
    if player is None:
        return found, [caller.id] if isinstance(caller, Player) else found.players
    access.require_self_or_key(caller, player)
    if player not in found.players:
        raise Refusal("invalid_request.not_on_ticket", player=player)
    return found, [player]


def require_fits(mode: str, rules: Mode, size: int) -> None:
    if size > (most := max(map(len, rules.layouts[rules.seats]))):
        raise Refusal("invalid_request.party_too_large", mode=mode, most=most)


def require_allowed(work: Work, players: Sequence[str], mode: str, rules: Mode, by_server: bool) -> None:
    assert rules.queue
    if len(set(players)) < len(players):
        twice = next(player for player in players if players.count(player) > 1)
        raise Refusal("invalid_request.named_twice", field="players", player=twice)
    require_fits(mode, rules, len(players))
    if by_server:
        external_players.meet(work, players)
    for player in players:
        # A party's refusal is about "them", whoever is the cause.
        of_others = by_server or player != players[0]
        require_may_play(work, player, mode, rules, rules.ladder is not None, by_server, of_others)


def require_may_play(
    work: Work,
    player: str,
    mode: str,
    rules: Mode,
    rated: bool,
    by_server: bool = False,
    of_others: bool = False,
) -> None:
    if not by_server:
        seating.require_admitted(rules, player)
    access.living_player(work, player)
    if rated:
        access.require_ranked_open(work, player)
    if not rules.correspondence:
        seating.require_free(work, player, of_others)
    if rules.queue and (needed := rules.queue.requires) and mode in seating.locked_modes(work, player):
        raise Refusal("not_eligible.locked", matches=needed.matches, players=needed.players)
    for key in () if rules.correspondence else tournaments.contended_by(work.db, player):
        if (found := tournaments.find(work.db, key)) and player in on_call(found, work.now):
            raise Refusal("not_eligible.tournament", by_server=of_others, title=found.title)


def _new_ticket(
    work: Work, players: Sequence[str], mode: str, rules: Mode, by_server: bool, attributes: dict[str, str]
) -> Ticket:
    queue, ladder = rules.queue, rules.ladder
    assert queue
    needs_socket = not by_server and not rules.correspondence
    online = needs_socket and len(connections.online(work.db, players)) == len(players)
    scores = [boards.score_and_strength(work, ladder, player) if ladder else (0, 0) for player in players]
    strengths = party_strengths([strength for _, strength in scores], queue.party_gap)
    recent = (
        [seats.recent(work.db, player, mode) for player in players]
        if queue.sides != "random" or queue.avoid_rematch
        else []
    )
    sides, first_side = (
        len(rules.layouts[rules.seats]),
        next(n for n, own in enumerate(rules.layouts[rules.seats]) if 0 in own),
    )
    ticket = Ticket(
        id=work.new_id(),
        player=players[0],
        mode=mode,
        created_at=work.now,
        by_server=by_server,
        cancel_at=work.now + queue.cancel_offline_after if needs_socket and not online else None,
        score=round(sum(strengths) / len(players)),
        shown_score=round(sum(shown for shown, _ in scores) / len(players)),
        expires_at=None if queue.expires_after is None else work.now + queue.expires_after,
        had_socket=online,
        others=tuple(players[1:]),
        strengths=strengths if len(players) > 1 else (),
        attributes=attributes,
        correspondence=rules.correspondence,
        last_opponents=tuple(sorted({p for own in recent if own for p in seats.opponents(work.db, *own[0])})),
        # Each match weighs half as much as the one after it.
        first_seats=sum(
            ((side == first_side) - 1 / sides) / 2**age for own in recent for age, (_, side) in enumerate(own)
        ),
    )
    return matchmaker.as_of(queue, ticket, work.now)
