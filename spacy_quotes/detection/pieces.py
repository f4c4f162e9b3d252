"""The pieces of content in a text: speech in marks, and what the tagger found outside them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..english.speech import is_speech_verb
from ..layout import Stretch
from ..tagging.reading import Reading
from ..tagging.words import CLOSE, OPEN
from .sentences import SENTENCE_ENDS
from .transcripts import find_turns

_PAUSES = (*SENTENCE_ENDS, ",", "—", "-", ":", ";")
_SCARE_QUOTE = 4  # words, with the marks
_SMALL_WORD = 3  # letters; titles leave such words in lower case


@dataclass
class Piece:
    first: int  # in words, with any marks
    stop: int
    type: str
    open_ended: bool = False  # no mark closes it, so it may run on into the next paragraph
    label: tuple[int, int] | None = None  # in a transcript, the name before the turn
    weighty: bool = False  # in marks it has more than a scare quote or a title would


def find_pieces(reading: Reading) -> list[Piece]:
    """Marks decide where direct speech starts and ends, and the tagger decides the rest."""
    runs = np.zeros(len(reading.words.forms) + 1, int)  # numbers the tagger's runs of content
    in_tag = np.zeros(len(runs), bool)
    for number, (first, stop, label) in enumerate(reading.attributions, 1):
        if label == "content":
            runs[first:stop] = number
        else:
            in_tag[first:stop] = True
    pieces, fragments, weighty, in_turn = [], *np.zeros((3, len(runs)), bool)
    for turn in find_turns(reading):
        spoken = (each for each in turn.paragraphs if _trimmed(reading, *each))
        pieces += [Piece(*each, "direct", label=turn.label) for each in spoken]
        whole_turn = slice(turn.start, turn.paragraphs[-1][1])
        runs[whole_turn], in_turn[whole_turn] = 0, True
    for stretch in _stretches(reading, in_tag):
        first, stop = reading.word_range(stretch.before, stretch.after)
        if in_turn[stop - 1]:
            continue
        around = _run_around(reading, runs, first, stop)
        runs[first:stop] = 0
        if not any(form[0].isalnum() for form in reading.words.forms[first:stop]):
            if stop - first > 2 and _opens_sentence(reading, first):  # a silence, such as "..."
                pieces.append(Piece(first, stop, "direct"))
        elif around and not _stands_alone(reading, first, stop):
            runs[first:stop], fragments[first:stop] = around, True
            weighty[first] = stop - first > _SCARE_QUOTE and not _looks_like_title(
                reading, first, stop
            )
            if runs[stop] and reading.paragraphs[stop] == reading.paragraphs[first]:
                runs[stop : stop + _run_length(runs, stop)] = around
        elif _is_speech(reading, first, stop):
            # A turn that is cut off, as in "I was only—", does not go on in the next paragraph.
            runs_on = (
                not stretch.closed and stretch.style != "dash" and reading.form(stop - 1) != "—"
            )
            whole = [Piece(first, stop, "direct", runs_on)]
            pieces += whole if stretch.closed else _between_tags(reading, in_tag, *whole)
    edges = np.flatnonzero(np.diff(runs, prepend=0)).tolist()
    for first, stop in zip(edges, edges[1:], strict=False):
        if runs[first] and (bounds := _trimmed(reading, first, stop)):
            type_ = "mixed" if fragments[first:stop].any() else "indirect"
            pieces.append(Piece(*bounds, type_, weighty=bool(weighty[first:stop].any())))
    return sorted(pieces, key=lambda piece: piece.first)


def _stretches(reading: Reading, in_tag: np.ndarray) -> Iterator[Stretch]:
    """Lines that start with a dash are a list, unless one of them is plainly spoken."""

    def spoken(stretch: Stretch) -> bool:
        first, stop = reading.word_range(stretch.start, stretch.end)
        return bool(in_tag[first:stop].any()) or reading.form(stop - 1) in ("?", "!")

    stretches = reading.layout.stretches
    dialogue = any(spoken(each) for each in stretches if each.style == "dash")
    return (each for each in stretches if dialogue or each.style != "dash")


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


def _stands_alone(reading: Reading, first: int, stop: int) -> bool:
    introduced = reading.form(first - 1) == ":" or _follows_speech_verb(reading, first)
    whole_sentence = not reading.form(first + 1).islower() and _ends_with_pause(reading, stop)
    return whole_sentence and (introduced or _opens_sentence(reading, first))


def _follows_speech_verb(reading: Reading, first: int) -> bool:
    return reading.form(first - 1) == "," and is_speech_verb(reading.form(first - 2))


def _is_speech(reading: Reading, first: int, stop: int) -> bool:
    chance = float(reading.chances["content"][first:stop].mean())
    # "Jaws," which ... or "Jaws," "Alien," and ...
    is_listed = reading.form(stop) in ("which", OPEN) or reading.words.forms[stop : stop + 2] in (
        ["and", OPEN],
        ["or", OPEN],
    )
    is_one_name = stop - first == 4 and reading.form(first + 1).istitle()
    if is_one_name and is_listed and reading.form(stop - 2) == ",":
        return False
    if _stands_alone(reading, first, stop):
        return chance > 0.1 or not _looks_like_title(reading, first, stop)
    if _looks_like_title(reading, first, stop):
        return chance > 0.95
    set_off = reading.form(first - 1) in _PAUSES and _ends_with_pause(reading, stop)
    return chance > (0.1 if set_off else 0.5)


def _looks_like_title(reading: Reading, first: int, stop: int) -> bool:
    words = [form for form in reading.words.forms[first:stop] if form.isalpha()]
    capitals = sum(word[0].isupper() for word in words)
    return capitals > 1 and all(word[0].isupper() or len(word) <= _SMALL_WORD for word in words)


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


def _trimmed(reading: Reading, first: int, stop: int) -> tuple[int, int] | None:
    """Without the punctuation at its ends; None if no word is left."""
    forms = reading.words.forms
    while first < stop and forms[first] in (*_PAUSES, CLOSE, ")"):
        first += 1
    while first < stop and forms[stop - 1] in (*_PAUSES, OPEN, "("):
        stop -= 1
    return (first, stop) if any(form[0].isalnum() for form in forms[first:stop]) else None
