"""Labelled character offsets, stored in `doc.spans`.

Only a span's bounds, `label_` and `kb_id_` survive every way of saving a Doc, so everything is
stored in those. Offsets that cut a token are kept as a suffix of `kb_id_`.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

Offsets = tuple[int, int]


class Label(NamedTuple):
    start: int
    end: int
    name: str = ""
    value: str = ""

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end


def write_labels(doc: Doc, groups: dict[str, list[Label]]) -> None:
    """Replace span groups of the Doc, keeping the labels' order."""
    bounds = TokenBounds(doc)
    for key, labels in groups.items():
        doc.spans[key] = [bounds.span(label) for label in labels]


def read_labels(doc: Doc, key: str) -> list[Label]:
    labels = []
    for span in doc.spans.get(key, ()):
        value, _, cut = span.kb_id_.partition("\t")
        left, right = map(int, cut.split(":")) if cut else (0, 0)
        labels.append(Label(span.start_char + left, span.end_char - right, span.label_, value))
    return labels


class TokenBounds:
    """Finds the tokens that cover character offsets, as the Doc is tokenised now."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(int).reshape(-1, 2).T
        self._starts: list[int] = starts.tolist()
        self._ends: list[int] = np.add(starts, lengths).tolist()

    def tokens(self, start: int, end: int) -> tuple[int, int]:
        first = min(bisect_right(self._ends, start), len(self._ends) - 1)
        return first, max(bisect_left(self._starts, end), first + 1)

    def span(self, label: Label) -> Span:
        first, last = self.tokens(label.start, label.end)
        left, right = label.start - self._starts[first], self._ends[last - 1] - label.end
        value = label.value.replace("\t", " ") + (f"\t{left}:{right}" if left or right else "")
        return Span(self._doc, first, last, label=label.name, kb_id=value)

    def spans(self, offsets: Iterable[Offsets]) -> tuple[Span, ...]:
        return tuple(Span(self._doc, *self.tokens(start, end)) for start, end in offsets)
