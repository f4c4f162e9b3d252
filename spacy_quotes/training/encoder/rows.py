"""A text's words, with a row of targets for each thing that the encoder learns."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

import numpy as np

from ...results.labels import Offsets
from ...tagging.heads import HEADS, LINKS
from ...tagging.words import Words

UNKNOWN = -100
# Who a mention's head or a quote's opening mark stands for, and 1 where a mention with no
# antecedent is known to have none.
ENTITY, COMPLETE = "entity", "complete"
_NOTHING = -1  # the target of a link that has none


@dataclass
class Targets:
    words: Words
    # For each head, a label. For each link, the number of the span that a word "wants" or "is".
    labels: dict[str, np.ndarray]

    @classmethod
    def unlabelled(cls, words: Words) -> Targets:
        links = (f"{side} {link}" for link in LINKS for side in ("wants", "is"))
        rows = (*HEADS, *links, ENTITY, COMPLETE)
        return cls(words, {row: np.full(len(words.forms), UNKNOWN) for row in rows})

    def within(self, start: int, end: int) -> slice:
        return slice(bisect_right(self.words.ends, start), bisect_left(self.words.starts, end))

    def set_word(self, head: str, offsets: Offsets, label: str | None) -> None:
        self.labels[head][self.within(*offsets)] = HEADS[head].index(label) if label else UNKNOWN

    def set_span(self, head: str, offsets: Offsets, label: str) -> None:
        row = self.labels[head][self.within(*offsets)]
        row[:] = HEADS[head].index(f"I-{label}")
        row[:1] = HEADS[head].index(f"B-{label}")

    def set_link(self, link: str, offsets: Offsets, target: Offsets | None) -> None:
        self.labels[f"wants {link}"][self.within(*offsets)] = target[0] if target else _NOTHING
        if target:
            self.labels[f"is {link}"][self.within(*target)] = target[0]
