"""Where the mentions are: names, descriptions and pronouns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..english.words import word_table
from ..results.cast import Character
from ..tagging.reading import Reading, Tag
from .names import find_names
from .titles import with_title


class Phrase(NamedTuple):
    first: int
    stop: int
    form: str
    kind: str
    title: str | None = None


def find_phrases(
    reading: Reading, cast: list[Character], entities: Iterable[Tag], sources: dict[int, int]
) -> list[Phrase]:
    """`entities` come from an earlier component, and `sources` maps last words to first ones."""
    names = find_names(reading, cast, entities, sources)
    titles = {tag.stop: tag for tag in reading.descriptions if tag.label != "organization"}
    titled = (with_title(reading, name, titles) for name in names)
    phrases = [Phrase(name.first, name.stop, "name", name.label, title) for name, title in titled]
    taken = {n for name in phrases for n in range(name.first, name.stop)}
    taken |= {name.first - 1 for name in phrases if name.title}
    for first, stop, label in reading.descriptions:
        head = reading.form(stop - 1).lower()
        if stop - 1 not in taken and head.isalpha() and head not in word_table("pronouns"):
            phrases.append(Phrase(first, stop, "description", label.replace("title", "person")))
    for index, form in enumerate(reading.words.forms):
        paradigm = word_table("pronouns").get(form.lower())
        matters = paradigm and (paradigm != "it" or index in sources)
        if matters and index not in taken and form not in ("US", "i", "IT"):
            kind = "organization" if paradigm == "it" else "person"
            phrases.append(Phrase(index, index + 1, "pronoun", kind))
    return phrases
