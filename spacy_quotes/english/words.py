"""Loads the word lists in `data/`. A list's first lines say what it is and where it comes from."""

from __future__ import annotations

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


def _lines(name: str) -> list[str]:
    lines = (DATA / f"{name}.txt").read_text("utf8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def word_set(name: str) -> frozenset[str]:
    """A file of words, divided by white space."""
    return frozenset(word for line in _lines(name) for word in line.split())


def word_rows(name: str) -> list[tuple[str, list[str]]]:
    """A file of lines such as `class: word word`."""
    return [(label, words.split()) for label, words in (line.split(":") for line in _lines(name))]


@cache
def word_table(name: str) -> dict[str, str]:
    """The class of each word in a file of rows."""
    return {word: label for label, words in word_rows(name) for word in words}
