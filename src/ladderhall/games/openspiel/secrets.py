"""What a player cannot know, stated apart from the views so that the kit can compare the two."""

from collections.abc import Sequence

from ladderhall.games.openspiel import positions, views
from ladderhall.games.openspiel.positions import Position, name_of

POKERS = ("kuhn_poker", "leduc_poker", "repeated_leduc_poker", "universal_poker")


def alike(game: str, one: Position, other: Position, player: int | None) -> bool:
    """Whether the rules keep this player from telling two pasts of one length apart."""
    turn = one.current_player()
    if turn != other.current_player() or one.returns() != other.returns():
        return False
    if player is None:
        return True
    if name_of(one) in POKERS:
        return _seen_of_poker(game, one, player) == _seen_of_poker(game, other, player)
    if turn == player and one.legal_actions() != other.legal_actions():
        return False
    if positions.own_actions(one, player) != positions.own_actions(other, player):
        return False
    if name_of(one) == "dark_chess":
        return _board(one, player) == _board(other, player)
    if name_of(one) == "go_fish":
        return _heard(one, player) == _heard(other, player)
    # For the other games, OpenSpiel's own account is all that there is.
    return views.observed(one, player) == views.observed(other, player)


def _board(position: Position, player: int) -> Sequence[str]:
    """The squares in sight, whose turn it is, the player's rights to castle, and any capture in passing."""
    return str(position.observation_string(player)).rsplit(" ", 2)[:-2]


def _heard(position: Position, player: int) -> list[list[str]]:
    """Of a draw, which OpenSpiel writes as asking nobody, only who drew and any book that it made."""
    lines = [line.split() for line in position.observation_string(player).splitlines()]
    return [words[:1] + words[7:] if words[1:3] == ["asked", "-3"] else words for words in lines]


def _seen_of_poker(game: str, end: Position, player: int) -> list[object]:
    """The bets, the player's own cards, the board, and the hands that were still in at a showdown."""
    position, players = positions.loaded(game).new_initial_state(), end.num_players()
    parameters, raised = position.get_game().get_parameters(), False
    each = parameters.get("numHoleCards", 1)
    seen: list[object] = []
    dealt: list[int] = []
    folded: set[int] = set()
    for action in end.history():
        who = position.current_player()
        label = "" if who < 0 else position.action_to_string(who, action)
        position.apply_action(action)
        raised = who >= 0 and (raised or label == "Raise")
        if who < 0 and len(dealt) < players * each:
            seen.append(action if len(dealt) // each == player else None)
            dealt.append(action)
            continue
        seen.append(action)
        # With this parameter, a fold with nothing to pay is taken for a call.
        if label.endswith("Fold") and (raised or not parameters.get("action_mapping")):
            folded.add(who)
        # Kuhn poker has no action called fold, and shows no card at its end.
        over = position.is_terminal() or "finished" in str(position)
        if over and dealt and name_of(end) != "kuhn_poker":
            if len(folded) < players - 1:
                seen.append([card for at, card in enumerate(dealt) if at // each not in folded])
            # The next hand's deal waits until everyone has agreed to go on.
            dealt, folded = [], set()
    return seen
