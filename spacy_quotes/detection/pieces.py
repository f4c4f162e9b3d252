"""The pieces that may be content: words in marks, and what the tagger found outside them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..english.speech import is_speech_verb
from ..layout import Stretch
from ..tagging.reading import Reading
from ..tagging.words import CLOSE, OPEN
from .sentences import SENTENCE_ENDS
from .transcripts import Range, Turn, find_turns

_PAUSES = (*SENTENCE_ENDS, ",", "—", "-", ":", ";")
_CONJUNCTIONS = ("and", "but", "while", "as")
_SKIPPED = 4  # words
_DOUBTED = (0.03, 0.3)  # the chance of content that carries a run on: within a phrase, and after it


@dataclass
class Piece:
    first: int  # in words, with any marks
    stop: int
    type: str
    open_ended: bool = False  # no mark closes it, so it may run on into the next paragraph
    turn: Turn | None = None


def find_pieces(reading: Reading) -> list[Piece]:
    """Marks decide where direct speech starts and ends, and the tagger decides the rest."""
    finder = _PieceFinder(reading)
    for turn in find_turns(reading):
        finder.add_turn(turn)
    for stretch in _stretches(reading, finder.in_tag):
        finder.add_stretch(stretch)
    finder.add_runs()
    return sorted(finder.pieces, key=lambda piece: piece.first)


class _PieceFinder:
    """Takes direct speech out of the tagger's runs of content. What is left is reported speech."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.pieces: list[Piece] = []
        size = len(reading.words.forms) + 1  # so that the last run has a word to end at
        self._runs = np.zeros(size, int)  # the number of each word's run, or 0
        self.in_tag, self._in_turn, self._in_marks = np.zeros((3, size), bool)
        for number, (first, stop, label) in enumerate(reading.attributions, 1):
            if label == "content":
                self._runs[first:stop] = number
            else:
                self.in_tag[first:stop] = True

    def add_turn(self, turn: Turn) -> None:
        spoken = (each for each in turn.paragraphs if _trimmed(self._reading, *each))
        self.pieces += [Piece(*each, "direct", turn=turn) for each in spoken]
        whole = slice(turn.start, turn.paragraphs[-1][1])
        self._runs[whole], self._in_turn[whole] = 0, True

    def add_stretch(self, stretch: Stretch) -> None:
        reading = self._reading
        first, stop = reading.word_range(stretch.before, stretch.after)
        # A mark that only the layout implies has no width.
        first -= stretch.before == stretch.start and reading.form(first - 1) == OPEN
        stop += stretch.closed and stretch.end == stretch.after and reading.form(stop) == CLOSE
        if self._in_turn[stop - 1] or _is_nickname(reading, first, stop):
            return
        around = _run_around(reading, self._runs, first, stop)
        self._runs[first:stop] = 0
        if not _has_word(reading, first, stop):
            if stop - first > 2 and _opens_sentence(reading, first):  # a silence, such as "..."
                self.pieces.append(Piece(first, stop, "direct"))
        elif around and stretch.style != "block" and not stands_alone(reading, first, stop):
            self._join_run(around, first, stop)
        elif stretch.closed:
            self.pieces.append(Piece(first, stop, "direct"))
        else:
            # A turn that is cut off, as in "I was only—", does not go on in the next paragraph.
            runs_on = stretch.style != "dash" and reading.form(stop - 1) != "—"
            whole = Piece(first, stop, "direct", open_ended=runs_on)
            is_block = stretch.style == "block"
            self.pieces += [whole] if is_block else _between_tags(reading, self.in_tag, whole)

    def _join_run(self, number: int, first: int, stop: int) -> None:
        """Make words in marks part of a run, together with any run that follows them."""
        reading, runs = self._reading, self._runs
        runs[first:stop], self._in_marks[first:stop] = number, True
        if runs[stop] and reading.paragraphs[stop] == reading.paragraphs[first]:
            runs[stop : stop + _run_length(runs, stop)] = number

    def _mend_runs(self) -> None:
        """A run neither skips a few words, which would misquote, nor stops within a phrase."""
        reading, runs = self._reading, self._runs
        taken = self.in_tag.copy()
        for piece in self.pieces:
            taken[piece.first : piece.stop] = True
        for stop in (np.flatnonzero((runs[:-2] > 0) & (runs[1:-1] == 0)) + 1).tolist():
            end, sentence = stop, reading.sentences[stop - 1]
            while reading.sentences[end : end + 1] == [sentence] and not (taken[end] or runs[end]):
                end += 1
            if runs[end] and end - stop <= _SKIPPED and reading.sentences[end] == sentence:
                runs[stop : end + _run_length(runs, end)] = runs[stop - 1]
            else:
                runs[stop : _phrase_end(reading, stop, end)] = runs[stop - 1]

    def add_runs(self) -> None:
        self._mend_runs()
        edges = np.flatnonzero(np.diff(self._runs, prepend=0)).tolist()
        for first, stop in pairwise(edges):
            if self._runs[first] and (bounds := _trimmed(self._reading, first, stop)):
                type_ = "mixed" if self._in_marks[first:stop].any() else "indirect"
                self.pieces.append(Piece(*bounds, type_))


def _stretches(reading: Reading, in_tag: np.ndarray) -> Iterator[Stretch]:
    """Lines that start with a dash are a list, unless one of them is plainly spoken."""

    def spoken(stretch: Stretch) -> bool:
        first, stop = reading.word_range(stretch.start, stretch.end)
        return bool(in_tag[first:stop].any()) or reading.form(stop - 1) in ("?", "!")

    stretches = reading.layout.stretches
    dialogue = any(spoken(each) for each in stretches if each.style == "dash")
    return (each for each in stretches if dialogue or each.style != "dash")


def _is_nickname(reading: Reading, first: int, stop: int) -> bool:
    """Words in marks between the parts of a person's name."""
    sides = (reading.name_at(first - 1), reading.name_at(stop))
    is_in_name = all(name and name.label == "person" for name in sides)
    return is_in_name and reading.form(first + 1).istitle() and not _ends_with_pause(reading, stop)


def _run_around(reading: Reading, runs: np.ndarray, first: int, stop: int) -> int:
    """The run of content that goes on outside the marks, if any."""
    for inner, step in ((first, -1), (stop - 1, 1)):
        outer = inner + step
        outer += step * (reading.form(outer) in (",", "—", ":", "(", ")"))
        if reading.form(outer)[:1].isalnum() and runs[outer]:
            same_paragraph = reading.paragraphs[outer] == reading.paragraphs[inner]
            if same_paragraph and runs[first:stop].any():
                return int(runs[outer])
    return 0


def _phrase_end(reading: Reading, stop: int, limit: int) -> int:
    """Up to the next head or punctuation, over words that the tagger is in doubt about."""
    for end in range(stop, limit):
        is_whole = reading.roles[end - 1] not in ("none", "possessor")
        is_word = reading.form(end)[0].isalnum() or reading.form(end) in ("-", "'")
        needed = _DOUBTED[is_whole]
        if (
            not is_word
            or reading.form(end) in _CONJUNCTIONS
            or reading.chances["content"][end] < needed
        ):
            return end
    return limit


def _run_length(runs: np.ndarray, first: int) -> int:
    stop = first
    while runs[stop] == runs[first]:
        stop += 1
    return stop - first


def _opens_sentence(reading: Reading, first: int) -> bool:
    starts_paragraph = first == 0 or reading.paragraphs[first - 1] != reading.paragraphs[first]
    return starts_paragraph or reading.form(first - 1) in (*SENTENCE_ENDS, CLOSE, "—", "(")


def _ends_with_pause(reading: Reading, stop: int) -> bool:
    last = stop - 1
    while reading.form(last) in (CLOSE, "'", ")"):
        last -= 1
    return reading.form(last) in _PAUSES or reading.form(stop - 1) != CLOSE


def stands_alone(reading: Reading, first: int, stop: int) -> bool:
    follows_verb = reading.form(first - 1) == "," and is_speech_verb(reading.form(first - 2))
    introduced = reading.form(first - 1) == ":" or follows_verb
    whole_sentence = not reading.form(first + 1).islower() and _ends_with_pause(reading, stop)
    return whole_sentence and (introduced or _opens_sentence(reading, first))


def _between_tags(reading: Reading, in_tag: np.ndarray, whole: Piece) -> list[Piece]:
    """Where no mark closes the speech, a tag does, up to where the tagger finds content again."""
    if not in_tag[whole.first : whole.stop].any():
        return [whole]
    pieces, first = [], whole.first
    speaking, in_dashes = True, False
    for index in range(whole.first + 1, whole.stop + 1):
        if speaking and (index == whole.stop or in_tag[index]):
            in_dashes = index < whole.stop and reading.form(index - 1) == "—"
            pieces.append(Piece(first, index - in_dashes, "direct"))
            speaking = False
        elif not speaking and index < whole.stop and reading.form(index - 1) in _PAUSES:
            tag_is_closed = in_dashes and reading.form(index - 1) == "—"
            is_content = tag_is_closed or reading.chances["content"][index] > 0.5
            speaking, first = bool(is_content and not in_tag[index]), index
    return [piece for piece in pieces if _trimmed(reading, piece.first, piece.stop)]


def _trimmed(reading: Reading, first: int, stop: int) -> Range | None:
    """Without the punctuation at its ends; None if no word is left."""
    forms = reading.words.forms
    while first < stop and forms[first] in (*_PAUSES, CLOSE, ")"):
        first += 1
    while first < stop and forms[stop - 1] in (*_PAUSES, OPEN, "("):
        stop -= 1
    return (first, stop) if _has_word(reading, first, stop) else None


def _has_word(reading: Reading, first: int, stop: int) -> bool:
    return any(form[0].isalnum() for form in reading.words.forms[first:stop])
