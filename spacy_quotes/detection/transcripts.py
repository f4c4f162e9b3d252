"""Turns in a transcript or an interview, which start with a label such as "NAME:" or "Q:"."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..english.words import word_set
from ..tagging.reading import Reading

# Matched against the paragraph's first words, joined by spaces.
_LABEL = re.compile(
    r"(?P<lead>(?:“ )?(?:[\[(] (?:[\d:] ?)+[\])] )?)"  # a timestamp
    r"(?P<name>[^\W\d_]\w*(?: [\w.'-]+){0,5}?)"
    r"(?: , [^:,]{1,30}| \( [^:()]{1,40}\))? : "  # a role
)
_LONGEST_LABEL = 24  # words
_LONGEST_TURN = 6  # paragraphs
_FEWEST_PEOPLE = 0.25  # the share of labels that must be known for people


class Turn(NamedTuple):
    start: int
    label: tuple[int, int]
    paragraphs: list[tuple[int, int]]  # of speech, the first from after the colon


def find_turns(reading: Reading) -> list[Turn]:
    """Labels count where one of two people speaks twice, or "A:" answers "Q:"."""
    starts = np.flatnonzero(np.diff(reading.paragraphs, prepend=-1, append=-1)).tolist()
    paragraphs = list(pairwise(starts))
    turns = {n: turn for n, each in enumerate(paragraphs) if (turn := _turn(reading, *each))}
    labels = Counter(reading.form(turn.label[1] - 1).lower() for turn in turns.values())
    people = sum(_is_person(reading, turn.label[1] - 1) for turn in turns.values())
    is_exchange = (len(labels) > 1 and max(labels.values()) > 1) or list(labels) == ["q", "a"]
    if not is_exchange or people < _FEWEST_PEOPLE * len(turns):
        return []
    for own, following in pairwise(turns):
        if following - own <= _LONGEST_TURN:
            turns[own].paragraphs.extend(paragraphs[own + 1 : following])
    return list(turns.values())


def _turn(reading: Reading, first: int, stop: int) -> Turn | None:
    words = reading.words.forms[first : min(first + _LONGEST_LABEL, stop)]
    match = _LABEL.match(" ".join([*words, ""])) if ":" in words else None
    if match is None:
        return None
    name = match["name"].split()
    has_capitals = all(word[0].isupper() or len(word) <= 3 for word in name)
    if not (has_capitals and name[0][0].isupper() and name[-1][0].isupper()):
        return None
    label = first + len(match["lead"].split())
    return Turn(first, (label, label + len(name)), [(first + len(match[0].split()), stop)])


def _is_person(reading: Reading, index: int) -> bool:
    name, word = reading.name_at(index), reading.form(index).lower()
    is_role = word in ("q", "a") or word in word_set("person_nouns")
    return is_role or (name is not None and name.label == "person")
