"""Plays simulated Swiss tournaments, and counts the rounds that Gacrux pairs exactly as Ladderhall does.

Gacrux is Otto Milvang's checker of FIDE's 2026 Dutch rules and tie-breaks. It reads each position from
Ladderhall's TRF export.
"""

import argparse
from collections.abc import Iterator, Sequence
from datetime import date
from random import Random
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json
from msgspec.structs import replace

from ladderhall.core.tournaments.format import Contender, Field
from ladderhall.core.tournaments.pairing import Pairing
from ladderhall.core.tournaments.swiss import Swiss, trf

Table = tuple[int | None, ...]


def positions(
    swiss: Swiss, size: int, seed: int, absence: float = 0, first_seat: float = 0
) -> Iterator[Field]:
    """The field before each round, and after the last.

    `absence` is the chance of sitting a round out, and again of not turning up. `first_seat` is that seat's
    advantage, where the whole field's strengths span 2.
    """
    rng, played = Random(seed), list[Pairing]()
    while True:
        field = Field([Contender(n, rng.random() >= absence, 2400 - n) for n in range(size)], tuple(played))
        yield field
        if not (drawn := swiss.pair(field)):
            return
        for pairing in drawn:
            form = [
                round(rng.gauss(-2 * n / size + first_seat * (not s), 1))
                for s, n in enumerate(pairing.present)
            ]
            came = [own if len(form) == 1 or rng.random() >= absence else None for own in form]
            there = [own for own in came if own is not None]
            places = tuple(None if own is None else 1 + sum(other > own for other in there) for own in came)
            decision = "bye" if len(form) == 1 else ("nobody", "walkover", "played")[min(2, len(there))]
            played.append(replace(pairing, decision=decision, places=places))


def as_trf(rounds: int, field: Field) -> str:
    numbers = [entrant.number for entrant in field.entrants]
    return trf.report(
        "Simulated", date(2026, 6, 1), rounds, field, {n: f"Simulated {n}" for n in numbers}, numbers
    )


def read_by_gacrux(text: str) -> Any:
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def paired_by_gacrux(tournament: Any, round_: int) -> list[Table]:
    try:
        brackets = pairing_dutch(
            tournament, round_ + 1, {"experimental": [], "verbose": 0, "top_color": "w"}
        ).compute_pairing(False)
    except GacruxNoLegalPairing:
        return []
    pairs = sorted(
        (pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"]
    )
    return [tuple(number - 1 for number in (pair["w"], pair["b"]) if number) for pair in pairs]


def compared(size: int, rounds: int, seed: int, absence: float) -> Iterator[tuple[set[Table], set[Table]]]:
    """Our tables and Gacrux's for each round, but for those where we differ from FIDE on purpose.

    FIDE pairs two again if their game was forfeited, and gives up where we let a seat or a bye give way.
    """
    swiss = Swiss(rounds)
    for number, field in zip(range(rounds), positions(swiss, size, seed, absence), strict=False):
        theirs = paired_by_gacrux(read_by_gacrux(as_trf(rounds, field)), number)
        met = {frozenset(pairing.entrants) for pairing in field.pairings}
        if theirs and met.isdisjoint(map(frozenset, theirs)):
            yield {pairing.entrants for pairing in swiss.pair(field)}, set(theirs)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m bench.swiss", description=__doc__)
    parser.add_argument("--entrants", type=int, nargs="+", default=[9, 16, 31, 64, 151])
    parser.add_argument("--tournaments", type=int, default=10, help="of each size")
    options = parser.parse_args(arguments)
    print("| Entrants | Rounds compared | The same round | The same table |\n|---|---|---|---|")
    for size in options.entrants:
        rounds = min(9, size.bit_length() + 2)
        both = [each for seed in range(options.tournaments) for each in compared(size, rounds, seed, 0.02)]
        same = sum(ours == theirs for ours, theirs in both) / len(both)
        tables = sum(len(ours & theirs) for ours, theirs in both) / sum(len(theirs) for _, theirs in both)
        print(f"| {size} | {len(both)} | {same:.1%} | {tables:.1%} |", flush=True)


if __name__ == "__main__":
    main()
