"""The routes of challenges, for a player or a game's server."""

from ladderhall.client.binding import Route
from ladderhall.client.calls import Call, given, path
from ladderhall.client.models import Challenge, Challenges, Match


class ChallengeRoutes:
    @Route
    def create_challenge(
        self,
        mode: str,
        to: str | None = None,
        *,
        player: str | None = None,
        rated: bool | None = None,
        seat: int | None = None,
        request_id: str | None = None,
    ) -> Call[Challenge]:
        """Without `to`, it is a link for anyone. A key names the `player` who challenges."""
        body = given(mode=mode, to=to, player=player, rated=rated, seat=seat, request_id=request_id)
        return Call("POST", "/challenges", Challenge, body)

    @Route
    def challenge(self, challenge: str) -> Call[Challenge]:
        return Call("GET", path("/challenges/{}", challenge), Challenge)

    @Route
    def challenges(self, player: str) -> Call[Challenges]:
        return Call("GET", path("/players/{}/challenges", player), Challenges)

    @Route
    def accept_challenge(self, challenge: str, *, player: str | None = None) -> Call[Match]:
        """A key names the `player` who accepts a link."""
        return Call("POST", path("/challenges/{}/accept", challenge), Match, query=given(player=player))

    @Route
    def decline_challenge(self, challenge: str) -> Call[Challenge]:
        return Call("POST", path("/challenges/{}/decline", challenge), Challenge)

    @Route
    def cancel_challenge(self, challenge: str) -> Call[Challenge]:
        return Call("DELETE", path("/challenges/{}", challenge), Challenge)
