"""How the rules' verdicts on a referent's mentions add up to one (section 2.3)."""

from __future__ import annotations

from collections.abc import Callable

from ..referring import Expression
from .memory import Representation

Fits = Callable[[Expression], bool]
Heuristic = Callable[[Representation, Fits, float], bool]


def first_fits(referent: Representation, fits: Fits, _: float) -> bool:
    return fits(referent.first)


def all_nominals_fit(referent: Representation, fits: Fits, _: float) -> bool:
    return all(map(fits, referent.nominals or referent.pronouns))


def any_nominal_fits(referent: Representation, fits: Fits, _: float) -> bool:
    return any(map(fits, referent.nominals or referent.pronouns))


def enough_fit(referent: Representation, fits: Fits, share: float) -> bool:
    fitting = total = 0
    for uses in (referent.nominals, referent.pronouns):
        for expression, count in uses.items():
            fitting += count * fits(expression)
            total += count
    return fitting >= share * total


HEURISTICS: dict[str, Heuristic] = {
    "h1": first_fits,
    "h2": all_nominals_fit,
    "h3": any_nominal_fits,
    "h4": enough_fit,
}
