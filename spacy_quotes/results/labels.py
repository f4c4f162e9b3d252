"""Labelled character offsets, stored in `doc.spans`.

Only a span's bounds, `label_` and `kb_id_` survive every way of saving a Doc, so everything is
stored in those. Offsets that cut a token are kept as a suffix of `kb_id_`.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import srsly
from spacy.tokens import Doc, Span, SpanGroup

Offsets = tuple[int, int]

_SPAN = struct.Struct(">QQQllll")  # id, kb_id, label, then start and end in tokens and characters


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
    spans = iter(TokenBounds(doc).labelled([label for own in groups.values() for label in own]))
    for key, labels in groups.items():
        doc.spans[key] = list(islice(spans, len(labels)))


def read_labels(doc: Doc, key: str) -> list[Label]:
    labels, strings = [], doc.vocab.strings
    for name, kb_id, start, end in _spans(doc.spans[key]) if key in doc.spans else ():
        value, _, cut = strings[kb_id].partition("\t")
        left, right = map(int, cut.split(":")) if cut else (0, 0)
        labels.append(Label(start + left, end - right, strings[name], value))
    return labels


def _spans(group: SpanGroup) -> list[tuple[int, ...]]:
    try:
        return [(span.label, span.kb_id, span.start_char, span.end_char) for span in group]
    except IndexError:  # tokens have been merged, and only the serialised form can still be read
        unpacked = map(_SPAN.unpack, srsly.msgpack_loads(group.to_bytes())["spans"])
        return [(name, kb_id, start, end) for _, kb_id, name, _, _, start, end in unpacked]


class TokenBounds:
    """Finds the tokens that cover character offsets, as the Doc is tokenised now."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self._starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(int).reshape(-1, 2).T.copy()
        self._ends = self._starts + lengths

    def tokens(self, offsets: Iterable[Offsets]) -> np.ndarray:
        """Four rows: the first tokens, the stops, and the characters to spare before and after."""
        starts, ends = np.fromiter(chain.from_iterable(offsets), int).reshape(-1, 2).T
        firsts = np.minimum(self._ends.searchsorted(starts, "right"), len(self._ends) - 1)
        stops = np.maximum(self._starts.searchsorted(ends), firsts + 1)
        spare = starts - self._starts[firsts], self._ends[stops - 1] - ends
        return np.array([firsts, stops, *spare])

    def labelled(self, labels: list[Label]) -> list[Span]:
        spans, places = [], self.tokens([label[:2] for label in labels]).T.tolist()
        for (_, _, name, value), (first, stop, left, right) in zip(labels, places, strict=True):
            kb_id = value.replace("\t", " ") + (f"\t{left}:{right}" if left or right else "")
            spans.append(Span(self._doc, first, stop, name, kb_id=kb_id or 0))
        return spans

    def spans(self, offsets: Iterable[Offsets]) -> tuple[Span, ...]:
        return tuple(Span(self._doc, *each) for each in self.tokens(offsets)[:2].T.tolist())
