"""The points that each of three or four players can expect from a board, by a linear model."""

from collections import defaultdict
from typing import TypeAlias

from ladderhall.games.tiles.regions import Region

Feature: TypeAlias = str | tuple[int, int]

# By number of players: the points in the next twelve turns for one unit of each feature, first the mover's
# and then each rival's in the order of play. They are a least-squares fit to the differences between eight
# moves in each position of about 6,000 rounds, played on by medium bots. Only differences mean anything.
# "reply" is what the next player can expect at once, and "last_reply" that after the mover's last turn.
POINTS: dict[int, dict[Feature, tuple[float, ...]]] = {
    3: {
        "reply": (-0.47, 0.69, -0.23),
        "end_kept": (0.14, -0.1, -0.12),
        "second_gap": (-0.68, -0.06, 0.66),
        "near_now": (-0.15, 0.03, 0.31),
        "near_later": (0.3, -0.02, -0.08),
        "nothing_to_close": (-0.67, 0.15, 0.65),
        "nothing_open": (0.49, -0.01, -0.02),
        "last_reply": (0.0, 1.0, -0.17),
        (1, 0): (0.46, 0.31, 0.16),
        (1, 1): (0.47, 0.21, 0.22),
        (1, 2): (0.38, 0.3, 0.17),
        (1, 3): (0.45, 0.31, 0.11),
        (2, 0): (0.22, 0.05, 0.42),
        (2, 1): (0.42, 0.12, 0.09),
        (2, 2): (0.18, 0.24, 0.19),
        (2, 3): (0.23, 0.23, 0.11),
        (3, 0): (0.46, 0.23, -0.03),
        (3, 1): (-0.05, 0.43, 0.19),
        (3, 2): (0.29, 0.11, 0.19),
        (3, 3): (0.18, 0.22, 0.02),
        (4, 0): (0.05, 0.46, 0.08),
        (4, 1): (0.08, 0.05, 0.36),
        (4, 2): (0.21, 0.27, 0.03),
        (4, 3): (0.11, 0.22, 0.02),
    },
    4: {
        "reply": (-0.28, 0.85, -0.22, -0.38),
        "end_kept": (0.08, -0.09, -0.08, -0.03),
        "second_gap": (0.0, -0.19, 0.83, -0.71),
        "near_now": (0.04, -0.05, 0.32, -0.1),
        "near_later": (-0.01, 0.03, -0.15, 0.33),
        "nothing_to_close": (0.05, -0.1, 0.78, -0.64),
        "nothing_open": (0.01, 0.05, -0.07, 0.4),
        "last_reply": (0.0, 1.0, -0.24, 0.01),
        (1, 0): (0.25, 0.13, 0.17, 0.36),
        (1, 1): (0.16, 0.13, 0.18, 0.4),
        (1, 2): (0.2, 0.18, 0.16, 0.3),
        (1, 3): (0.25, 0.17, 0.11, 0.34),
        (2, 0): (0.04, 0.02, 0.43, 0.18),
        (2, 1): (0.15, 0.02, 0.09, 0.36),
        (2, 2): (0.17, 0.13, 0.19, 0.11),
        (2, 3): (0.13, 0.18, 0.1, 0.14),
        (3, 0): (0.19, 0.11, -0.13, 0.49),
        (3, 1): (0.35, 0.16, 0.13, -0.1),
        (3, 2): (0.01, 0.24, 0.06, 0.24),
        (3, 3): (0.12, 0.18, 0.01, 0.11),
        (4, 0): (0.37, 0.28, 0.04, -0.06),
        (4, 1): (0.02, 0.41, 0.07, -0.06),
        (4, 2): (0.08, 0.07, 0.07, 0.23),
        (4, 3): (0.11, 0.17, 0.01, 0.06),
    },
}


def features(regions: list[Region]) -> dict[Feature, float]:
    """Who closes a region depends on its ways out, and on how many other cells can take a tile meanwhile.

    Those two numbers name the feature that counts its tiles, with one more tile for each way out.
    """
    sizes = [(len(region.cells), len(region.faces)) for region in regions if region.faces]
    sites = len({cell for region in regions for cell in region.faces})
    gaps = sorted(size + 1 for size, ways in sizes if ways == 1)
    found = defaultdict[Feature, float](float, {"nothing_to_close": not gaps, "nothing_open": not sizes})
    if len(gaps) > 1:
        found["second_gap"] = gaps[-2]
    for size, ways in sizes:
        found[min(ways, 4), min(sites - ways, 3)] += size + ways
        if ways == 2:
            found["near_later" if gaps else "near_now"] += max(0, size - 2)
    return found
