"""Which quote a correction means. It goes by words, since offsets change with every edit."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from ..editing import Record, pieces
from ..wording import words
from .correction import Correction

_DISTINCTIVE = 5  # words that are unlikely to be said twice by chance
_MOST = 2 / 3  # of the words, where a new model has moved the ends of a quote
_TELLING = 3  # neighbouring words in a row that confirm a place
_SLACK = 20  # words that may stand between a quote and its neighbouring words
_LONGEST_WORD = 12  # characters, on average
_STOPS = re.compile(r"[.?!,;:]")


class NoMatch(Exception):
    """Says why a correction cannot be applied."""


class Piece(NamedTuple):
    quote: int
    start: int
    end: int
    text: str
    words: list[str]


class Finder:
    """Finds runs of pieces, so a quote is found after a new model has split or joined it."""

    def __init__(self, quotes: Sequence[Record], text: str | None) -> None:
        self._text = text
        self.pieces: list[Piece] = []
        self.of_quote: list[range] = []
        for number, quote in enumerate(quotes):
            # The document's own words, since a quote's `text` may have been changed by hand.
            texts = [text[start:end] for start, end in quote["spans"]] if text else pieces(quote)
            first = len(self.pieces)
            for (start, end), piece in zip(quote["spans"], texts, strict=False):
                self.pieces.append(Piece(number, start, end, piece, _words(piece)))
            self.of_quote.append(range(first, len(self.pieces)))
        self._opening_with = defaultdict(list)
        for index, each in enumerate(self.pieces):
            self._opening_with[each.words[0]].append(index)

    def find(self, correction: Correction) -> range:
        """The indices of the pieces that the correction means."""
        wanted = _words(correction.text)
        places = self._equal(wanted) or self._overlapping(wanted, by_part=bool(correction.speaker))
        if not places:
            raise NoMatch("no quote has these words")
        is_plain = len(places) == 1 and len(wanted) >= _DISTINCTIVE
        has_sides = self._text is not None and bool(correction.before or correction.after)
        if has_sides and (correction.loose or not is_plain):
            places = self._best_placed(correction, places)
        elif correction.loose and not is_plain:
            raise NoMatch('so few words need the document\'s "id", or "before" and "after"')
        elif len(places) > 1:
            places = self._stopped_alike(correction, places)
        if len(places) > 1:
            advice = 'tell them apart with "before" and "after"'
            advice += "" if self._text else ", on results that have their text"
            raise NoMatch(f"{len(places)} quotes have these words; {advice}")
        return places[0]

    def _equal(self, wanted: list[str]) -> list[range]:
        places = []
        for first in self._opening_with.get(wanted[0], ()):
            stop, found = first, list[str]()
            while stop < len(self.pieces) and len(found) < len(wanted):
                found += self.pieces[stop].words
                stop += 1
            if found == wanted:
                places.append(range(first, stop))
        # Two lines that happen to follow each other do not rival a quote with all the words.
        within_one = [p for p in places if self.pieces[p[0]].quote == self.pieces[p[-1]].quote]
        return within_one or places

    def _overlapping(self, wanted: list[str], *, by_part: bool) -> list[range]:
        """Quotes with a word more or less at their ends. `by_part` lets a long stretch do."""
        if len(wanted) < _TELLING:
            return []
        phrase, places = _phrase(wanted), []
        for place, said in zip(self.of_quote, self._phrases, strict=True):
            size = said.count(" ") - 1
            if phrase in said:
                fits = len(wanted) >= _MOST * size or (by_part and len(wanted) >= _DISTINCTIVE)
            else:
                fits = size >= _MOST * len(wanted) and said in phrase and self._stands(phrase)
            if fits:
                places.append(place)
        return places

    @cached_property
    def _phrases(self) -> list[str]:
        return [_phrase([w for n in own for w in self.pieces[n].words]) for own in self.of_quote]

    @cached_property
    def _whole(self) -> str:
        return _phrase(words(self._text or ""))

    def _stands(self, phrase: str) -> bool:
        return phrase in self._whole

    def _stopped_alike(self, correction: Correction, places: list[range]) -> list[range]:
        """ "Yes?" is not "Yes." where both are said."""
        stops = _STOPS.findall(correction.text)
        texts = ("".join(self.pieces[n].text for n in place) for place in places)
        alike = [p for p, text in zip(places, texts, strict=True) if _STOPS.findall(text) == stops]
        return alike or places

    def _best_placed(self, correction: Correction, places: list[range]) -> list[range]:
        """One side is enough, so that an edit on the other does not undo the correction."""
        before, after, text = words(correction.before), words(correction.after), self._text or ""
        if not before and not after:
            return places
        reach = (max(len(before), len(after)) + _SLACK) * _LONGEST_WORD
        fits, share = [], _MOST if correction.loose else 0
        for place in places:
            start, end = self.pieces[place[0]].start, self.pieces[place[-1]].end
            left = _fit(before[::-1], words(text[max(start - reach, 0) : start])[::-1], share)
            right = _fit(after, words(text[end : end + reach]), share)
            fits.append((left[0] + right[0], -left[1] - right[1]))
        best = max(fits)
        if not best[0]:
            raise NoMatch('the words in "before" and "after" are not beside it')
        return [place for place, fit in zip(places, fits, strict=True) if fit == best]


def _fit(given: list[str], found: list[str], share: float) -> tuple[int, int]:
    """How many given words are found in a row, and how far from their place.

    Both lists lead away from the quote. Fewer than `share` of the given words count as none.
    """
    found = found[: len(given) + _SLACK]
    match = SequenceMatcher(None, given, found, autojunk=False).find_longest_match()
    if match.size < max(min(len(given), _TELLING), share * len(given)):
        return 0, 0
    return match.size, abs(match.a - match.b)


def _words(text: str) -> list[str]:
    """A line such as "?" has only its punctuation to go by."""
    return words(text) or [text.strip()]


def _phrase(some: list[str]) -> str:
    return f" {' '.join(some)} "
