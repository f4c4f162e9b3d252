"""Turns in a transcript or an interview, where each paragraph starts with "NAME:"."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..tagging.reading import Reading
from ..tagging.words import OPEN

_LONGEST_LABEL = 5  # words


class Turn(NamedTuple):
    label: int
    first: int  # of the speech, after the colon
    stop: int


def find_turns(reading: Reading) -> list[Turn]:
    """Labels count where two people have one and one speaks twice, unlike a headline's."""
    starts = np.flatnonzero(np.diff(reading.paragraphs, prepend=-1, append=-1)).tolist()
    turns = [
        turn for a, b in zip(starts, starts[1:], strict=False) if (turn := _turn(reading, a, b))
    ]
    labels = Counter(reading.form(turn.first - 2).lower() for turn in turns)
    people = sum(_is_person(reading, turn) for turn in turns)
    is_transcript = len(labels) > 1 and max(labels.values()) > 1 and people * 4 >= len(turns)
    return turns if is_transcript else []


def _turn(reading: Reading, first: int, stop: int) -> Turn | None:
    first += reading.form(first) == OPEN
    words = reading.words.forms[first : min(first + _LONGEST_LABEL + 1, stop - 1)]
    if ":" not in words[1:] or not words[0][0].isupper():
        return None
    label = words[: words.index(":")]
    if all(word[0].isupper() or word in ".-'" for word in label):
        return Turn(first, first + len(label) + 1, stop)
    return None


def _is_person(reading: Reading, turn: Turn) -> bool:
    name = reading.name_at(turn.first - 2)
    return name is not None and name.label == "person"
