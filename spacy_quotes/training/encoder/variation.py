"""Varies a training window's names and marks, so that the encoder learns neither by heart."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from ...english.words import word_table
from ...tagging.heads import HEADS
from ...tagging.words import (
    CLOSE,
    IN_MARKS,
    IN_UNCLOSED_MARKS,
    OPEN,
    STARTS_PARAGRAPH,
    UPPER_CASE,
    case_flags,
)
from ..word_lists import census_names
from .rows import UNKNOWN, Targets

_PERSON = [HEADS["name"].index("B-person"), HEADS["name"].index("I-person")]
_ORGANIZATION = HEADS["name"].index("B-organization")
_CONTENT = HEADS["attribution"].index("I-content")
_ONSETS = sorted([*"bdfghjklmnprstvwxyz", "ch", "kw", "ng", "sh", "th", "zh"])
_RHYMES = (
    *("a", "ai", "an", "ang", "ao", "ar", "e", "ek", "en", "eu"),
    *("i", "il", "in", "o", "ov", "ong", "u", "ul", "ur"),
)


@dataclass
class Window:
    forms: list[str]
    flags: list[int]
    labels: dict[str, np.ndarray]

    @classmethod
    def cut(cls, targets: Targets, start: int, end: int) -> Window:
        words, part = targets.words, slice(start, end)
        labels = {head: row[part].copy() for head, row in targets.labels.items()}
        return cls(words.forms[part], words.flags[part], labels)

    def keep(self, indices: list[int]) -> None:
        self.forms = [self.forms[n] for n in indices]
        self.flags = [self.flags[n] for n in indices]
        self.labels = {head: row[indices] for head, row in self.labels.items()}


def vary(window: Window, rng: random.Random) -> Window:
    if rng.random() < 0.65:
        _swap_names(window, rng)
    if rng.random() < 0.12:
        _leave_marks_open(window, reopen=rng.random() < 0.5)
    return window


def _swap_names(window: Window, rng: random.Random) -> None:
    names, swaps = window.labels["name"], {}
    given_names = word_table("given_names")
    for index, form in enumerate(window.forms):
        if len(form) > 2 and case_flags(form) and form.lower() not in swaps:
            if names[index] in _PERSON:
                known = window.labels["gender"][index]
                gender = given_names.get(form.lower())
                if gender and known != UNKNOWN:
                    gender = HEADS["gender"][known]
                swaps[form.lower()] = _new_name(gender, rng)
            elif names[index] == _ORGANIZATION and rng.random() < 0.15:
                swaps[form.lower()] = _invented_name(rng)
    for index, form in enumerate(window.forms):
        if case_flags(form) and (name := swaps.get(form.lower())):
            window.forms[index] = name.upper() if window.flags[index] & UPPER_CASE else name.title()


def _new_name(gender: str | None, rng: random.Random) -> str:
    if rng.random() < 0.2:
        return _invented_name(rng)
    pool = _pool(f"first:{gender}" if gender in HEADS["gender"] else "last")
    return pool[int(len(pool) * rng.random() ** 3)]  # the commonest come first


def _invented_name(rng: random.Random) -> str:
    return "".join(rng.choice(_ONSETS) + rng.choice(_RHYMES) for _ in range(rng.randint(1, 3)))


@cache
def _pool(kind: str) -> list[str]:
    return list(census_names(kind))


def _leave_marks_open(window: Window, reopen: bool) -> None:
    """Drop closing marks or, as in dash dialogue, all marks after a paragraph's first."""
    kept, is_open, tags = [], False, window.labels["attribution"]
    for index, form in enumerate(window.forms):
        starts = bool(window.flags[index] & STARTS_PARAGRAPH)
        if starts:
            is_open = form == OPEN
        if is_open:
            window.flags[index] = window.flags[index] & ~IN_MARKS | IN_UNCLOSED_MARKS
            if form == OPEN and not (starts or reopen):
                if index + 1 < len(tags) and tags[index + 1] == _CONTENT:
                    tags[index + 1] = tags[index]
                continue
            if form == CLOSE:
                continue
        kept.append(index)
    window.keep(kept)
