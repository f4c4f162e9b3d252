"""A parsed Doc as words, since spaCy's French tokens split "celle-ci" but not "donne-le-moi"."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..layout.paragraphs import split_paragraphs
from ..results.labels import Offsets, TokenBounds

NOUNS = ("NOUN", "PROPN")
_LETTERS = r"[\w\u0300-\u036f]+"
_WORD = re.compile(
    rf"(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’]|M\.|{_LETTERS}(?:[-'’]{_LETTERS})*|\S"
)
_ENCLITICS = re.compile(
    r"(?:-(?:t|je|tu|ils?|elles?|on|[nv]ous|[mt]oi|les?|la|lui|leur|y|en|ce))+$"
)
_EMPHASIS = re.compile(r"(?<=\w)-(?:ci|là|mêmes?)$")
# In guillemets, or from a dash that opens a sentence to the end of the paragraph.
_SPEECH = re.compile(r'«[^»]*|“[^”]*|"[^"]*"?|(?:^|[.!?…:]\s*)[—–―-]\s?[^\s.].*', re.DOTALL)


class Word(NamedTuple):
    start: int
    end: int
    text: str
    form: str  # in lower case, with a plain apostrophe, and without "-ci", "-là" or "-même"
    token: Token  # the main one
    sentence: int
    enclitic: bool  # as in "dit-il"

    def shows(self, feature: str) -> str | None:
        return next(iter(self.token.morph.get(feature, [])), None)


class Parse:
    def __init__(self, doc: Doc, needed_by: str) -> None:
        if not all(map(doc.has_annotation, ("DEP", "POS"))):
            raise ValueError(
                f"In French, {needed_by} needs a morphologizer and a parser to run before it. "
                'Add it to a pipeline such as spacy.load("fr_core_news_md").'
            )
        self.text = text = doc.text
        self.words = list(_words(doc, text))
        self._ends = [word.end for word in self.words]
        self._capitals = Counter[str]()  # uses inside sentences with a capital, less those without
        for index, word in enumerate(self.words):
            if self._is_inside(index):
                self._capitals[word.form] += 1 if word.text[0].isupper() else -1
        paragraphs = split_paragraphs(text)
        self._paragraphs = [start for start, _ in paragraphs]
        self._speech = [
            start + edge
            for start, end in paragraphs
            for match in _SPEECH.finditer(text[start:end])
            for edge in match.span()
        ]

    def form(self, index: int) -> str:
        return self.words[index].form if 0 <= index < len(self.words) else ""

    def word_range(self, start: int, end: int) -> Offsets:
        first = min(bisect_right(self._ends, start), len(self.words) - 1)
        return first, min(max(bisect_left(self._ends, end), first) + 1, len(self.words))

    def paragraph(self, word: Word) -> int:
        return bisect_right(self._paragraphs, word.start)

    def is_spoken(self, word: Word) -> bool:
        return bisect_right(self._speech, word.start) % 2 == 1

    def is_proper(self, index: int) -> bool:
        """A capital says little at the start of a sentence, so the word's other uses decide."""
        word = self.words[index]
        if not word.text[0].isupper() or word.form.endswith("'"):
            return False
        lean = self._capitals[word.form]
        return self._is_inside(index) or (lean > 0 if lean else word.token.pos_ == "PROPN")

    def _is_inside(self, index: int) -> bool:
        before = self.form(index - 1)
        is_word = before[:1].isalnum() or before == ","
        return is_word and "\n" not in self.gap(index)

    def gap(self, index: int) -> str:
        return self.text[self.words[index - 1].end : self.words[index].start]


def _words(doc: Doc, text: str) -> Iterator[Word]:
    tokens, places = list(doc), list(_places(text))
    sentences = [token.idx for token in tokens if token.is_sent_start]
    ranges = TokenBounds(doc).tokens(place[:2] for place in places)[:2].T.tolist()
    for (start, end, enclitic), (first, stop) in zip(places, ranges, strict=True):
        nouns = (t for t in tokens[first:stop] if t.pos_ in NOUNS and t.text != "-")
        token = tokens[first] if stop - first == 1 else next(nouns, tokens[first])
        written = text[start:end]
        yield Word(
            start, end, written, _form(written), token, bisect_right(sentences, start), enclitic
        )


def _places(text: str) -> Iterator[tuple[int, int, bool]]:
    for match in _WORD.finditer(text):
        start, end = match.span()
        enclitics = None if match[0] == "rendez-vous" else _ENCLITICS.search(match[0])
        yield start, start + enclitics.start() if enclitics else end, False
        if enclitics:
            for each in re.compile(_LETTERS).finditer(text, start + enclitics.start(), end):
                yield *each.span(), True


def _form(text: str) -> str:
    return _EMPHASIS.sub("", unicodedata.normalize("NFC", text).lower().replace("’", "'"))
