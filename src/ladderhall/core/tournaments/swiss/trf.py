"""A Swiss as FIDE's Tournament Report File (TRF16), with the XX lines that pairing programs also need."""

import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date

from ladderhall.core.tournaments.format import Field
from ladderhall.core.tournaments.swiss.history import DRAW, WIN, Outing, histories, rounds_paired, score


def report(
    title: str, starts: date, rounds: int, field: Field, names: Mapping[int, str], ranking: Sequence[int]
) -> str:
    """`ranking` has every entrant, the best first. A round that is still being played has blank results."""
    past, ranks = histories(field), {entrant: rank for rank, entrant in enumerate(ranking, 1)}
    numbers = {entrant: number for number, entrant in enumerate(past, 1)}
    lines = [
        f"012 {_text(title)}",
        f"042 {starts:%Y/%m/%d}",
        f"062 {len(past)}",
        "092 Individual: Swiss-System",
        f"XXR {rounds}",
        "XXC white1",
    ]
    resting = [str(numbers[entrant.number]) for entrant in field.entrants if not entrant.active]
    if resting and rounds_paired(field) < rounds:
        lines.append(f"XXZ {' '.join(resting)}")
    for entrant in field.entrants:
        own, history = entrant.number, past[entrant.number]
        rating = entrant.rating if 0 < entrant.rating < 10_000 else ""
        # The blanks are for sex and title, and for federation, FIDE number and date of birth.
        who = f"001 {numbers[own]:4} {'':4} {_text(names[own]):33.33} {rating:>4} {'':26}"
        games = "".join(f"  {_game(outing, numbers)}" for outing in history)
        lines.append(f"{who} {score(history) / WIN:4.1f} {ranks[own]:4}{games}")
    return "".join(f"{line}\r\n" for line in lines)


def _game(outing: Outing, numbers: Mapping[int, int]) -> str:
    if not outing.opponents:
        return f"0000 - {'U' if outing.parts else 'Z'}"
    result = {WIN: "1", DRAW: "=", 0: "0"}[outing.parts] if outing.played else "+" if outing.parts else "-"
    return (
        f"{numbers[outing.opponents[0]]:4} {'b' if outing.seat else 'w'} {result if outing.decided else ' '}"
    )


def _text(text: str) -> str:
    """On one line, and without the characters that some programs count as two columns."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter if letter.isprintable() and letter <= "\uffff" else "?" for letter in words)
