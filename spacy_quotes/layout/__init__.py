"""The paragraphs and quotation marks of a text, found from its characters alone."""

from __future__ import annotations

from bisect import bisect_right

from .blocks import with_blocks
from .marks import Stretch, pair_marks
from .paragraphs import split_paragraphs

__all__ = ["Layout", "Stretch"]


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text
        self.paragraphs = split_paragraphs(text)
        self.stretches = with_blocks(text, self.paragraphs, pair_marks(text, self.paragraphs))
        self._paragraph_starts = [start for start, _ in self.paragraphs]
        self._stretch_starts = [stretch.start for stretch in self.stretches]

    def paragraph_at(self, offset: int) -> int:
        return max(bisect_right(self._paragraph_starts, offset) - 1, 0)

    def stretch_at(self, offset: int) -> Stretch | None:
        index = bisect_right(self._stretch_starts, offset) - 1
        return self.stretches[index] if index >= 0 and offset < self.stretches[index].end else None
