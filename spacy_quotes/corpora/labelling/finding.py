"""Finds the words that a label quotes."""

from __future__ import annotations

import re

from ...layout import Layout
from ...results.labels import Offsets

_PLAIN = str.maketrans("“”„‘’\xa0–", '"""\'\' -')


class Finder:
    """The style of marks and of white space does not matter."""

    def __init__(self, text: str) -> None:
        self.layout = Layout(text)
        self._text = text.translate(_PLAIN)

    def all(self, words: str, start: int = 0, end: int | None = None) -> list[Offsets]:
        """Whole words only. "first ... last" stands for all between, in one paragraph."""
        end = len(self._text) if end is None else end
        if whole := self._literal(words, start, end):
            return whole
        first, dots, last = f"{words} ".partition(" ... ")
        found = []
        for begin, after in self._literal(first, start, end) if dots else ():
            limit = self.layout.paragraphs[self.layout.paragraph_at(begin)][1]
            if not last:
                stretch = self.layout.stretch_at(after - 1)
                found.append((begin, stretch.end if stretch else limit))
            elif ends := self._literal(last, after, limit) or self._literal(last, begin, limit):
                found.append((begin, ends[0][1]))
        return found

    def _literal(self, words: str, start: int, end: int) -> list[Offsets]:
        words = words.strip().translate(_PLAIN)
        pattern = r"\s+".join(map(re.escape, words.split()))
        left = r"(?<![^\W_])" * words[:1].isalnum()
        right = r"(?![^\W_])" * words[-1:].isalnum()
        matches = re.compile(left + pattern + right).finditer(self._text, start, end)
        return [match.span() for match in matches] if words else []


def gap(one: Offsets, other: Offsets) -> int:
    """The characters between two spans; below 0 if they overlap."""
    return max(one[0] - other[1], other[0] - one[1])
