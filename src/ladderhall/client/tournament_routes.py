"""Reading and entering tournaments, and organising them, which needs an admin key."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal

from ladderhall.client.binding import Route
from ladderhall.client.calls import Call, given, path
from ladderhall.client.models import Bracket, Entrants, Pairings, Tournament, Tournaments, TournamentStandings


class TournamentRoutes:
    @Route
    def tournaments(self, *, limit: int = 100, cursor: str | None = None) -> Call[Tournaments]:
        return Call("GET", "/tournaments", Tournaments, query=given(limit=limit, cursor=cursor))

    @Route
    def tournament(self, tournament: str) -> Call[Tournament]:
        return Call("GET", path("/tournaments/{}", tournament), Tournament)

    @Route
    def bracket(self, tournament: str) -> Call[Bracket]:
        return Call("GET", path("/tournaments/{}/bracket", tournament), Bracket)

    @Route
    def tournament_standings(
        self, tournament: str, *, player: str | None = None, limit: int = 100, cursor: str | None = None
    ) -> Call[TournamentStandings]:
        """With `player`, the first page starts at their row."""
        query = given(player=player, limit=limit, cursor=cursor)
        return Call("GET", path("/tournaments/{}/standings", tournament), TournamentStandings, query=query)

    @Route
    def tournament_standings_csv(self, tournament: str) -> Call[bytes]:
        """Needs a key."""
        return Call("GET", path("/tournaments/{}/standings.csv", tournament), bytes)

    @Route
    def tournament_standings_trf(self, tournament: str) -> Call[bytes]:
        """A Swiss as FIDE's Tournament Report File. Needs a key."""
        return Call("GET", path("/tournaments/{}/standings.trf", tournament), bytes)

    @Route
    def entrants(self, tournament: str, *, limit: int = 100, cursor: str | None = None) -> Call[Entrants]:
        query = given(limit=limit, cursor=cursor)
        return Call("GET", path("/tournaments/{}/entrants", tournament), Entrants, query=query)

    @Route
    def pairings(
        self,
        tournament: str,
        *,
        round: int | None = None,
        player: str | None = None,
        undecided: bool | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> Call[Pairings]:
        query = given(round=round, player=player, undecided=undecided, limit=limit, cursor=cursor)
        return Call("GET", path("/tournaments/{}/pairings", tournament), Pairings, query=query)

    @Route
    def register_for_tournament(
        self, tournament: str, team: str | None = None, *, party: bool | None = None
    ) -> Call[Tournament]:
        """`team` is a friend's code. With `party`, the caller's party enters as one team."""
        return Call(
            "POST", path("/tournaments/{}/register", tournament), Tournament, given(team=team, party=party)
        )

    @Route
    def check_in_to_tournament(self, tournament: str) -> Call[Tournament]:
        return Call("POST", path("/tournaments/{}/check-in", tournament), Tournament)

    @Route
    def withdraw_from_tournament(self, tournament: str) -> Call[Tournament]:
        return Call("POST", path("/tournaments/{}/withdraw", tournament), Tournament)

    @Route
    def enter_player(self, tournament: str, player: str, *team_mates: str) -> Call[Tournament]:
        """Registers them and checks them in. A server key is enough."""
        route = path("/tournaments/{}/entrants/{}", tournament, player)
        return Call("PUT", route, Tournament, {"team_mates": team_mates})

    @Route
    def create_tournament(
        self,
        /,
        mode: str,
        title: str,
        starts_at: datetime,
        *,
        format: Literal["knockout", "double_elimination", "round_robin", "swiss", "arena"] | None = None,
        request_id: str | None = None,
        **settings: int | str | Sequence[int] | Mapping[str, int],
    ) -> Call[Tournament]:
        """`settings` are the keys of a rulebook's `[tournaments.NAME]`, such as `rounds` and `prizes`."""
        body = given(mode=mode, title=title, starts_at=starts_at, format=format, request_id=request_id)
        return Call("POST", "/tournaments", Tournament, body | settings)

    @Route
    def decide_pairing(
        self,
        tournament: str,
        round: int,
        position: int,
        winner: int | None,
        reason: str,
        *,
        places: Sequence[int | None] | None = None,
    ) -> Call[Bracket]:
        """`winner` is an entrant's number, or None for nobody. For a draw, give None and `places=[1, 1]`."""
        route = path("/tournaments/{}/pairings/{}/{}/decision", tournament, round, position)
        return Call("PUT", route, Bracket, {"winner": winner, "reason": reason} | given(places=places))

    @Route
    def remove_entrant(self, tournament: str, player: str, reason: str = "") -> Call[Tournament]:
        route = path("/tournaments/{}/entrants/{}", tournament, player)
        return Call("DELETE", route, Tournament, query={"reason": reason})

    @Route
    def extend_tournament(self, tournament: str, until: datetime, reason: str) -> Call[Tournament]:
        """Puts off the start, an arena's end, or every waiting pairing's no-show deadline."""
        body = {"until": until, "reason": reason}
        return Call("PUT", path("/tournaments/{}/deadline", tournament), Tournament, body)

    @Route
    def extend_pairing(
        self, tournament: str, round: int, position: int, until: datetime, reason: str
    ) -> Call[Tournament]:
        route = path("/tournaments/{}/pairings/{}/{}/deadline", tournament, round, position)
        return Call("PUT", route, Tournament, {"until": until, "reason": reason})

    @Route
    def pause_tournament(self, tournament: str, reason: str) -> Call[Tournament]:
        return Call("PUT", path("/tournaments/{}/pause", tournament), Tournament, {"reason": reason})

    @Route
    def resume_tournament(self, tournament: str) -> Call[Tournament]:
        return Call("DELETE", path("/tournaments/{}/pause", tournament), Tournament)

    @Route
    def cancel_tournament(self, tournament: str) -> Call[Tournament]:
        return Call("DELETE", path("/tournaments/{}", tournament), Tournament)
