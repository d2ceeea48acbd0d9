"""One rating period of Mark Glickman's Glicko-2, as in his "Example of the Glicko-2 system".

Ratings and deviations come and go in rating points. The steps between use his scale and his letters.
"""

from collections.abc import Iterable
from math import exp, log, pi, sqrt, tanh

SCALE = 173.7178
_BLUR = 3 / (pi * SCALE) ** 2
_TOLERANCE = 1e-6
# A result that was certain tells nothing, which would make its variance infinite.
_LEAST_INFORMATION = 1e-12


def weight(variance: float) -> float:
    """His g: how much of a lead is left when the ratings have this variance."""
    return 1 / sqrt(1 + _BLUR * variance)


def period(
    deviation: float,
    volatility: float,
    games: Iterable[tuple[float, float, float]],
    tau: float,
    max_volatility: float,
) -> tuple[float, float, float]:
    """Gives the change of rating, the new deviation and the new volatility.

    A game is the player's lead over the opponent, the opponent's variance, and a result from 0 to 1.
    """
    information = surprise = 0.0
    for lead, variance, result in games:
        g = weight(variance)
        expected = 0.5 + 0.5 * tanh(g * lead / SCALE / 2)
        information += g * g * expected * (1 - expected)
        surprise += g * (result - expected)
    v = 1 / max(information, _LEAST_INFORMATION)
    phi2 = (deviation / SCALE) ** 2
    sigma = min(_volatility(volatility, (v * surprise) ** 2, phi2 + v, tau), max_volatility)
    phi2 = 1 / (1 / (phi2 + sigma * sigma) + information)
    return phi2 * surprise * SCALE, sqrt(phi2) * SCALE, sigma


def _volatility(sigma: float, delta2: float, variance: float, tau: float) -> float:
    """The root of his f, by the Illinois method."""
    start, excess, tau2 = 2 * log(sigma), delta2 - variance, tau * tau

    def f(x: float) -> float:
        grown = exp(x)
        return grown * (excess - grown) / (2 * (variance + grown) ** 2) - (x - start) / tau2

    a, b = start, log(excess) if excess > 0 else start - tau
    fa, fb = f(a), f(b)
    while excess <= 0 and fb < 0:
        b -= tau
        fb = f(b)
    while abs(b - a) > _TOLERANCE and fa != fb:
        c = a + (a - b) * fa / (fb - fa)
        fc = f(c)
        a, fa = (b, fb) if fc * fb <= 0 else (a, fa / 2)
        b, fb = c, fc
    return exp(a / 2)
