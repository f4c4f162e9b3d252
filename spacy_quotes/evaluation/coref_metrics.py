"""Coreference metrics as pure functions of two sets of chains, gold first.

A mention is any hashable value. The two sides need not have the same mentions.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

Chains = Sequence[Collection[Hashable]]
_Ratio = tuple[float, float]


@dataclass(frozen=True)
class Score:
    """Counts, so that documents add up: `sum(scores, Score())`. A share of nothing is 0."""

    recalled: float = 0.0
    wanted: float = 0.0
    right: float = 0.0
    found: float = 0.0

    def __add__(self, other: Score) -> Score:
        return Score(
            self.recalled + other.recalled,
            self.wanted + other.wanted,
            self.right + other.right,
            self.found + other.found,
        )

    @property
    def recall(self) -> float:
        return self.recalled / (self.wanted or 1)

    @property
    def precision(self) -> float:
        return self.right / (self.found or 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def muc(gold: Chains, predicted: Chains) -> Score:
    """The links that hold each chain together (Vilain et al., 1995)."""

    def links(size: int, shared: Counter[int], _: Chains) -> _Ratio:
        return shared.total() - len(shared), size - 1

    return _both_ways(links, gold, predicted)


def b_cubed(gold: Chains, predicted: Chains) -> Score:
    """For each mention, the share of its chain that stays with it (Bagga and Baldwin, 1998)."""

    def mentions(size: int, shared: Counter[int], _: Chains) -> _Ratio:
        return sum(count * count for count in shared.values()) / size, size

    return _both_ways(mentions, gold, predicted)


def ceaf_e(gold: Chains, predicted: Chains) -> Score:
    """The likeness of chains under their best one-to-one pairing (Luo, 2005)."""
    from scipy.optimize import linear_sum_assignment

    likeness = np.zeros((len(gold), len(predicted)))
    for row, shared in enumerate(_overlaps(gold, predicted)):
        for column, count in shared.items():
            likeness[row, column] = 2 * count / (len(gold[row]) + len(predicted[column]))
    best = float(likeness[linear_sum_assignment(likeness, maximize=True)].sum())
    return Score(best, len(gold), best, len(predicted))


def lea(gold: Chains, predicted: Chains) -> Score:
    """Each chain's share of kept pairs, weighted by its size (Moosavi and Strube, 2016)."""

    def pairs(size: int, shared: Counter[int], others: Chains) -> _Ratio:
        if size == 1:  # a lone mention is linked to itself
            return any(len(others[n]) == 1 for n in shared), 1
        return size * sum(comb(count, 2) for count in shared.values()) / comb(size, 2), size

    return _both_ways(pairs, gold, predicted)


def core_mr(gold: Chains, predicted: Chains) -> Score:
    """Like MUC, but only the largest part of a chain counts.

    Popescu-Belis and Robba (1998) use this and the next without formulas: both are reconstructed.
    """

    def core(size: int, shared: Counter[int], _: Chains) -> _Ratio:
        return max(shared.values(), default=1) - 1, size - 1

    return _both_ways(core, gold, predicted)


def exclusive_core_mr(gold: Chains, predicted: Chains) -> Score:
    """Each gold chain, largest first, takes the unused predicted chain that it overlaps most."""
    taken: dict[int, int] = {}
    for _, shared in sorted(
        zip(gold, _overlaps(gold, predicted), strict=True), key=lambda pair: -len(pair[0])
    ):
        if free := [
            (-count, len(predicted[n]), n) for n, count in shared.items() if n not in taken
        ]:
            *_, best = min(free)
            taken[best] = shared[best]
    found = sum(map(len, predicted))
    intruders = sum(len(predicted[n]) - count for n, count in taken.items())
    return Score(sum(taken.values()), sum(map(len, gold)), found - intruders, found)


METRICS: dict[str, Callable[[Chains, Chains], Score]] = {
    "muc": muc,
    "b_cubed": b_cubed,
    "ceaf_e": ceaf_e,
    "lea": lea,
    "core_mr": core_mr,
    "exclusive_core_mr": exclusive_core_mr,
}
CONLL = ("muc", "b_cubed", "ceaf_e")


def conll(gold: Chains, predicted: Chains) -> float:
    """The mean F1 of MUC, B3 and CEAF-e on one document."""
    return conll_mean({name: METRICS[name](gold, predicted) for name in CONLL})


def conll_mean(scores: Mapping[str, Score]) -> float:
    """The same of scores by name, which may be sums over documents."""
    return sum(scores[name].f1 for name in CONLL) / len(CONLL)


def _both_ways(
    measure: Callable[[int, Counter[int], Chains], _Ratio], gold: Chains, predicted: Chains
) -> Score:
    """`measure` gives the recall of one chain. Precision is recall with the sides swapped."""

    def total(chains: Chains, others: Chains) -> _Ratio:
        pairs = zip(chains, _overlaps(chains, others), strict=True)
        ratios = [measure(len(chain), shared, others) for chain, shared in pairs]
        return sum(ratio[0] for ratio in ratios), sum(ratio[1] for ratio in ratios)

    return Score(*total(gold, predicted), *total(predicted, gold))


def _overlaps(chains: Chains, others: Chains) -> Iterable[Counter[int]]:
    """For each chain, how many of its mentions each of the others has."""
    _places(chains)
    place = _places(others)
    return (Counter(place[mention] for mention in chain if mention in place) for chain in chains)


def _places(chains: Chains) -> dict[Hashable, int]:
    place = {mention: n for n, chain in enumerate(chains) for mention in chain}
    if not all(map(len, chains)):
        raise ValueError("Every chain needs at least one mention, and one is empty.")
    if len(place) < sum(map(len, chains)):
        twice, _ = Counter(mention for chain in chains for mention in chain).most_common(1)[0]
        raise ValueError(f"A mention belongs to one chain, and {twice!r} is listed twice.")
    return place
