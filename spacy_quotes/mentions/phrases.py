"""Where the mentions are: names, descriptions and pronouns."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from ..english.words import word_set, word_table
from ..results.cast import Character
from ..tagging.reading import Reading, Tag
from .names import find_names
from .titles import short_titles, with_title

_STYLES = {"Ladyship", "Lordship", "Majesty", "Highness", "Excellency", "Grace", "Honour", "Honor"}


class Phrase(NamedTuple):
    first: int
    stop: int
    form: str
    kind: str
    title: str | None = None


def _styles(reading: Reading, short_titles: set[str]) -> list[Phrase]:
    """ "Her Ladyship" and "the DCP" have capitals, but describe someone who has a name too."""
    leads = dict.fromkeys(_STYLES, ("his", "her", "your")) | dict.fromkeys(short_titles, ("the",))
    return [
        Phrase(index - 1, index + 1, "description", "person")
        for index, form in enumerate(reading.words.forms)
        if form in leads and reading.form(index - 1).lower() in leads[form]
        if not reading.form(index + 1)[:1].isupper()
    ]


def find_phrases(
    reading: Reading, cast: list[Character], entities: Iterable[Tag], sources: set[int]
) -> list[Phrase]:
    """`entities` come from an earlier component, and `sources` has the last word of each source."""
    short = short_titles(reading)
    names = [
        name
        for name in find_names(reading, cast, entities, sources)
        if name.stop - name.first > 1 or reading.form(name.first) not in short
    ]
    titles = {tag.stop: tag for tag in reading.descriptions if tag.label != "organization"}
    phrases = _styles(reading, short)
    styled = {style.stop - 1 for style in phrases}
    titled = (with_title(reading, n, titles, short) for n in names if n.first not in styled)
    phrases += [Phrase(name.first, name.stop, "name", name.label, title) for name, title in titled]
    taken = {n for name in phrases for n in range(name.first, name.stop)}
    taken -= {style.first for style in phrases if style.form == "description"}
    taken |= {name.first - 1 for name in phrases if name.title}
    for first, stop, label in reading.descriptions:
        head = reading.form(stop - 1).lower()
        is_noun = head not in word_table("pronouns") and head not in word_set("function_words")
        if stop - 1 not in taken and head.isalpha() and is_noun:
            phrases.append(Phrase(first, stop, "description", label.replace("title", "person")))
    paradigms = list(map(word_table("pronouns").get, map(str.lower, reading.words.forms)))
    for index, paradigm in compress(enumerate(paradigms), paradigms):
        matters = paradigm != "it" or index in sources
        if matters and index not in taken and reading.form(index) not in ("US", "i", "IT"):
            kind = "organization" if paradigm == "it" else "person"
            phrases.append(Phrase(index, index + 1, "pronoun", kind))
    return phrases
