"""OpenSpiel's strings, made fit for a person to read, and rid of what the rules keep from them."""

import re
from functools import lru_cache
from string import ascii_lowercase

from ladderhall.games.openspiel import supported
from ladderhall.games.openspiel.positions import Position, name_of

_IN_FEN = ("antichess", "chess", "crazyhouse", "dark_chess", "kriegspiel", "rbc", "shogi")
_SQUARE = re.compile(r"\+?[A-Za-z]~?|[1-9? ]")
_LEDUC_CARDS = re.compile(r"^Cards \(.*\): \S+ (.*)", re.MULTILINE)
_LEDUC_CONTINUE = 3

_WHOSE = (r"^(Player: \d+ Action: |Player \d+ |player=\d+ move=|Pl\d: |\d+ - )", "")
_CELL = (r"[xo]\((\d+),(\d+)\)", r"row \1, column \2")
_COLOUR = (r"^[BW] ", "")
_REWORDED = {
    "connect_four": (r"^[xo]", "column "),
    # OpenSpiel marks a check, which would tell where the unseen king stands.
    "dark_chess": (r"[+#]$", ""),
    "dots_and_boxes": (r"^P\d\((.),(\d+),(\d+)\)", r"\1 line at row \2, column \3"),
    "nim": (r"^pile:(\d+), take:(\d+);", r"take \2 from pile \1"),
    "twixt": (r"^[xo]", ""),
    **dict.fromkeys(("go", "phantom_go"), _COLOUR),
    **dict.fromkeys(("latent_ttt", "mnk", "phantom_ttt", "phantom_ttt_ir"), _CELL),
    **dict.fromkeys(("tic_tac_toe", "ultimate_tic_tac_toe"), _CELL),
}

_PARTS = {
    **dict.fromkeys(_IN_FEN, ("Black, in small letters", "White, in capitals")),
    **dict.fromkeys(("shogi", "xiangqi"), ("in capitals", "in small letters")),
    **dict.fromkeys(("cursor_go", "go", "phantom_go"), ("Black, X", "White, O")),
    **dict.fromkeys(("bridge", "euchre", "hearts", "spades"), ("North", "East", "South", "West")),
    **dict.fromkeys(("backgammon", "connect_four", "dark_hex", "dark_hex_ir", "hex", "othello"), ("x", "o")),
    **dict.fromkeys((name for name, rule in _REWORDED.items() if rule == _CELL), ("x", "o")),
    "twixt": ("x", "o"),
}


def part(name: str, player: int) -> str:
    """What the game's own text calls the player."""
    return _PARTS[name][player] if name in _PARTS else f"player {player}"


def observed(position: Position, player: int) -> tuple[str, str | None]:
    """What the player sees, and what they remember if that is more."""
    kind = supported.kinds()[name := name_of(position)]
    if not supported.hides(name):
        return _drawn(name, str(position)), None
    memory = position.information_state_string(player) if kind.provides_information_state_string else None
    observation = position.observation_string(player) if kind.provides_observation_string else memory
    observation, memory = (text and _censored(name, text, position, player) for text in (observation, memory))
    return _drawn(name, observation or ""), None if memory == observation else memory


def labelled(position: Position) -> dict[str, int]:
    """The legal actions, each under a label of its own."""
    name, player = name_of(position), position.current_player()
    labels: dict[str, int] = {}
    for action in position.legal_actions():
        label = _reworded(name, position.action_to_string(player, action))
        labels[f"{label} (action {action})" if label in labels or not label else label] = action
    return labels


def _censored(name: str, text: str, position: Position, player: int) -> str:
    match name:
        case "repeated_leduc_poker":
            return _without_folded_cards(text, position, player)
        case "go_fish":
            # A draw is written as a request that names the card.
            return re.sub(r"asked -3 for \d+ recieved 1", "drew a card", text)
        case "dark_chess":
            # FEN counts the moves since a pawn moved, which tells what kind of piece moved unseen.
            return re.sub(r" \d+( \d+)$", r"\1", text)
        case _:
            return text


def _without_folded_cards(text: str, position: Position, player: int) -> str:
    """Between hands OpenSpiel lists every card. Only the player's own and those of a showdown are left."""
    if not (found := _LEDUC_CARDS.search(text)):
        return text
    cards = found[1].split()
    bets = [bet for line in re.findall(r"sequence: (.*)", text) for bet in line.split(", ") if bet]
    # The hand's bets are the last actions, but for the public card and each player's "Continue".
    steps = [s for s in position.full_history() if s.player >= 0 and s.action != _LEDUC_CONTINUE]
    folded = {step.player for step, bet in zip(steps[-len(bets) :], bets, strict=True) if bet == "Fold"}
    showdown = len(folded) < len(cards) - 1
    left = [card if at == player or (showdown and at not in folded) else "?" for at, card in enumerate(cards)]
    return text[: found.start(1)] + " ".join(left) + text[found.end(1) :]


@lru_cache(maxsize=1 << 14)
def _reworded(name: str, label: str) -> str:
    return re.sub(*_REWORDED.get(name, _WHOSE), label).strip()


def _drawn(name: str, text: str) -> str:
    """Chess and its kin come as one line of FEN, from which this draws the board."""
    if name not in _IN_FEN or "/" not in text:
        return text
    ranks = text.partition("\n")[0].split("/")
    size, rows = len(ranks), []
    for rank in ranks:
        squares: list[str] = []
        for found in _SQUARE.findall(rank):
            squares += "." * int(found) if found.isdigit() else [found.replace(" ", "?")]
        rows.append("".join(square.rjust(2) for square in squares[:size]))
    numbers, letters = [str(size - at) for at in range(size)], list(ascii_lowercase[:size])
    sides, foot = (letters, numbers) if name == "shogi" else (numbers, letters)
    lines = [f"{side} {row}" for side, row in zip(sides, rows, strict=True)]
    rest = ranks[-1][_length(ranks[-1], size) :].strip()
    return "\n".join([*lines, "   " + " ".join(foot), rest, *text.splitlines()[1:]]).rstrip()


def _length(rank: str, squares: int) -> int:
    """How many characters the last rank takes, before the rest of the FEN."""
    for found in _SQUARE.finditer(rank):
        if (squares := squares - (int(found[0]) if found[0].isdigit() else 1)) <= 0:
            return found.end()
    return len(rank)
