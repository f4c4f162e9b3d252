"""Turns a text into the words and windows that the encoder reads.

Every style of marks, dashes and line ends becomes the same words, so the encoder cannot depend on
the style. The words are our own, so it does not depend on the pipeline's tokeniser either.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from curated_tokenizers import WordPieceProcessor

from ..layout import Layout
from ..layout.marks import DOUBLE, GUILLEMET, SINGLE

OPEN, CLOSE = "“", "”"
WINDOW_PIECES = 384

# What the uncased pieces do not show, as bits.
CAPITALISED, UPPER_CASE, STARTS_PARAGRAPH, IN_MARKS, IN_UNCLOSED_MARKS, CONTINUES_WORD = (
    1 << bit for bit in range(6)
)
FLAG_COUNT = 6

_STANDARD_FORMS = {
    "'": re.compile(rf"{DOUBLE}|{GUILLEMET}|{SINGLE}"),
    "—": re.compile(r"--+|[—–―]+"),
    "…": re.compile(r"…|\.(?: ?\.){2,}"),
}
_WORD = re.compile(
    r"((?:[^\W_]+|[\u0300-\u036f\xad])+"
    rf"|{'|'.join(each.pattern for each in _STANDARD_FORMS.values())}"
    r"|[^\s_*\u200b-\u200f\u2060\ufeff\ufe0f])"
)
_CACHED = 50_000  # words
_LONGEST_WORD = 40


@dataclass
class Words:
    forms: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    flags: list[int] = field(default_factory=list)

    def add(self, form: str, start: int, end: int, flags: int) -> None:
        self.forms.append(form)
        self.starts.append(start)
        self.ends.append(end)
        self.flags.append(flags)


def split_words(layout: Layout) -> Words:
    words, text = Words(), layout.text

    def add_between(start: int, end: int, flags: int) -> None:
        parts = _WORD.split(text[start:end])  # gaps and words in turn
        bounds = list(accumulate(map(len, parts), initial=start))
        forms = list(map(_standard_form, parts[1::2]))
        words.forms += forms
        words.starts += bounds[1:-1:2]
        words.ends += bounds[2::2]
        words.flags += [flags | case for case in map(case_flags, forms)]

    stretches = layout.stretches[::-1]
    for position, end in layout.paragraphs:
        first = len(words.forms)
        while stretches and stretches[-1].start < end:
            stretch = stretches.pop()
            inside = IN_MARKS if stretch.closed else IN_UNCLOSED_MARKS
            add_between(position, stretch.before, 0)
            words.add(OPEN, stretch.before, stretch.start, inside)
            add_between(stretch.start, stretch.end, inside)
            if stretch.closed:
                words.add(CLOSE, stretch.end, stretch.after, inside)
            position = stretch.after
        add_between(position, end, 0)
        if first < len(words.forms):
            words.flags[first] |= STARTS_PARAGRAPH
    return words


@lru_cache(maxsize=_CACHED)
def _standard_form(word: str) -> str:
    if word[0].isalnum():
        return word
    return next((form for form, styles in _STANDARD_FORMS.items() if styles.fullmatch(word)), word)


@lru_cache(maxsize=_CACHED)
def case_flags(form: str) -> int:
    if not form[0].isupper():
        return 0
    return UPPER_CASE if len(form) > 1 and form.isupper() else CAPITALISED


class Pieces:
    """The encoder's vocabulary."""

    def __init__(self, vocabulary: Path) -> None:
        self._processor = WordPieceProcessor(vocabulary.read_text("utf8").split("\n")[:-1])
        self._unknown, self._first, self._last = map(
            self._processor.get_initial, ("[UNK]", "[CLS]", "[SEP]")
        )
        self.of_word = lru_cache(maxsize=_CACHED)(self._split)

    def _split(self, form: str) -> tuple[int, ...]:
        letters = unicodedata.normalize("NFD", form[:_LONGEST_WORD].lower())
        plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf", "Cs"))
        ids = self._processor.encode(plain)[0] if plain else []
        return tuple(ids) if ids and min(ids) >= 0 else (self._unknown,)

    def encode(self, forms: Sequence[str], flags: Sequence[int]) -> tuple[np.ndarray, ...]:
        """A window's piece ids, each piece's flags, and the first piece of each word."""
        words = [(self._first,), *map(self.of_word, forms), (self._last,)]
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        firsts, word_flags = np.cumsum(lengths) - lengths, np.array([0, *flags, 0], np.int64)
        piece_flags = np.repeat(word_flags & ~STARTS_PARAGRAPH | CONTINUES_WORD, lengths)
        piece_flags[firsts] = word_flags
        return np.fromiter(chain.from_iterable(words), np.int64), piece_flags, firsts[1:-1]


def windows(words: Words, pieces: Pieces, size: int = WINDOW_PIECES) -> Iterator[tuple[int, int]]:
    """Ranges of words of at most `size` pieces, cut between paragraphs where that is possible."""
    totals = list(accumulate(map(len, map(pieces.of_word, words.forms)), initial=0))
    start, count = 0, len(words.forms)
    while start < count:
        end = max(bisect_right(totals, totals[start] + size) - 1, start + 1)
        if end < count:
            cuts = range(end, start + (end - start) // 4, -1)
            paragraph_cuts = (n for n in cuts if words.flags[n] & STARTS_PARAGRAPH)
            sentence_cuts = (n for n in cuts if _follows_full_stop(words, n))
            end = next(paragraph_cuts, 0) or next(sentence_cuts, end)
        yield start, end
        start = end


def _follows_full_stop(words: Words, index: int) -> bool:
    """Short words before a stop may be abbreviations, and a closing mark keeps its tag with it."""
    if index < 2 or words.forms[index - 1] not in (".", "!", "?"):
        return False
    last, starts_well = words.forms[index - 2], words.flags[index] & CAPITALISED
    return bool(starts_well or words.forms[index] == OPEN) and (len(last) > 4 or last.islower())
