"""Pairs gold quotes with predicted ones, and gold names with predicted ones."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

from ..results.labels import Offsets
from ..results.storage import QuoteData

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)


def covered(spans: Iterable[Offsets]) -> set[int]:
    return {offset for start, end in spans for offset in range(start, end)}


class QuoteIndex:
    """Quotes, looked up by the characters that they cover."""

    def __init__(self, quotes: list[QuoteData]) -> None:
        self._quotes = quotes
        self._at = defaultdict(list)
        for index, quote in enumerate(quotes):
            for offset in covered(quote.pieces):
                self._at[offset].append(index)

    def over(self, spans: list[Offsets]) -> int | None:
        """The index of the quote that fits the spans best, by intersection over union."""
        target = covered(spans)
        shared = Counter(index for offset in target for index in self._at.get(offset, ()))

        def fit(index: int) -> float:
            size = sum(end - start for start, end in self._quotes[index].pieces)
            return shared[index] / (size + len(target) - shared[index])

        return max(shared, key=fit, default=None)


def name_words(name: str) -> list[str]:
    return [word for word in re.findall(r"\w+", name.lower()) if word != "the"]


def same_name(gold: str, predicted: str, kind: str) -> bool:
    """A person needs first and last name; an organization may be shortened or abbreviated."""
    want, got = name_words(gold), name_words(predicted)
    if not got or not want:
        return False
    if kind == "person":
        return got[-1] == want[-1] and want[0] in got and len(got) <= len(want) + 2
    short, long = sorted((got, want), key=len)
    initials = "".join(word[0] for word in long if word not in {"of", "and", "for"})
    return (set(short) <= set(long) and len(long) <= len(short) + 3) or short == [initials]


def one_to_one(pairs: Iterable[tuple[A, B]]) -> dict[A, B]:
    """The pairing that keeps most of the pairs, so that merging and splitting both cost."""
    together = Counter(pairs)
    if not together:
        return {}
    rows = list(dict.fromkeys(row for row, _ in together))
    columns = list(dict.fromkeys(column for _, column in together))
    weights = [[together[row, column] for column in columns] for row in rows]
    from scipy.optimize import linear_sum_assignment  # `add_pipe` imports this module

    best = zip(*linear_sum_assignment(weights, maximize=True), strict=True)
    return {rows[row]: columns[column] for row, column in best}
