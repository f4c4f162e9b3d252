"""Loads the word lists in `data/`. A list's first lines say what it is."""

from __future__ import annotations

from functools import cache
from pathlib import Path

_DATA = Path(__file__).parent / "data"

Traits = tuple[str | None, ...]


def rows(name: str) -> list[list[str]]:
    """The two sides of each line such as `class gender: word word`."""
    lines = (_DATA / f"{name}.txt").read_text("utf8").splitlines()
    return [line.split(":") for line in lines if not line.startswith("#")]


@cache
def traits(name: str) -> dict[str, Traits]:
    """What a list says of each of its words."""
    return {
        word: tuple(None if trait == "-" else trait for trait in label.split())
        for label, words in rows(name)
        for word in words.split()
    }


def pronoun_use(form: str) -> str | None:
    return traits("pronoun_uses").get(form, (None,))[0]
