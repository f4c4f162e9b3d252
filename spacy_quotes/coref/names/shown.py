"""Which of someone's names is shown: the fullest of those that the text really uses for them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from ...english.names import Name
from ...english.words import word_set, word_table
from ...mentions.mention import Mention
from ...tagging.reading import Reading
from .fits import BEFORE_GIVEN_NAMES, opens_with_title

_NICKNAME = re.compile(r" [\"“‘'(][^\"”’')]+[\"”’')](?= )")
_EMPHASIS = re.compile(r"\b_+|_+\b")  # but not the one in a handle such as "sea_fox"
_INTRODUCTION = 25  # uses of a name
# A name that is shown has at least one in so many of its bearer's uses, if it is doubtful or not.
_RAREST_DOUBTFUL, _RAREST = 10, 100


def shown_name(reading: Reading, uses: list[Mention], has_namesake: Callable[[Name], bool]) -> str:
    name = _fullest(reading, uses)
    spellings = Counter(mention.text for mention in uses if mention.name == name)
    text = max(spellings, key=lambda text: (not text.isupper(), spellings[text]))
    if name.honorific and not _needs_honorific(name) and not has_namesake(name):
        text = _without_honorifics(text)
    return _EMPHASIS.sub("", _NICKNAME.sub("", text))


def _fullest(reading: Reading, uses: list[Mention]) -> Name:
    counts = Counter(mention.name for mention in uses if mention.name)
    if len(counts) == 1:
        return next(iter(counts))
    surnames = Counter(name.words[-1] for name in counts.elements())
    # A form seen once, in a headline or late in the text, is likelier a slip than the name.
    early: list[Name] = []
    for mention in uses[:_INTRODUCTION] if len(uses) <= _RAREST else ():
        if (name := mention.name) and name not in early and _is_trusted(reading, mention, name):
            early.append(name)

    doubtful = _doubtful(uses, counts)

    def fullness(name: Name) -> tuple:
        is_early = name in early and name not in doubtful
        rarest = _RAREST_DOUBTFUL if name in doubtful else _RAREST
        is_usual = counts[name] > 1 and counts[name] * rarest >= len(uses)
        size = len(name.words) if is_usual or is_early else 1
        if size == 1:
            return False, is_early, counts[name]
        if uses[0].kind != "person":  # an organization is introduced by its full name
            return True, is_early, -early.index(name) if is_early else size
        usual = surnames[name.words[-1]]
        is_given = name.words[0] in word_table("given_names") and not _is_surname(name, early)
        return True, is_early, usual, is_given, min(size, 4), bool(name.suffix), counts[name]

    return max(counts, key=fullness)


def _is_surname(name: Name, others: list[Name]) -> bool:
    """As "Van Dam" and "Mr. Lloyd George" are, where a fuller name ends with them."""
    may_be = name.honorific or name.words[0] in word_set("particles")
    return bool(may_be) and any(n.words[1:][-len(name.words) :] == name.words for n in others)


def _doubtful(uses: list[Mention], counts: Counter[Name]) -> set[Name]:
    """Names that open with a title. In a long text, also those that may be a namesake's: only
    speech has them, or their surname is not that of the usual "Colonel Reed"."""
    has_rival = sum(len(name.words) > 1 for name in counts) > 1
    titled = (m for m in uses if m.kind == "person" and opens_with_title(m))
    doubtful = {m.name for m in titled if m.name and (has_rival or not _has_initials(m))}
    if len(uses) > _INTRODUCTION:
        [(usual, _)] = counts.most_common(1)
        doubtful |= counts.keys() - {mention.name for mention in uses if mention.quote is None}
        if usual.honorific not in ("", *BEFORE_GIVEN_NAMES):
            doubtful |= {name for name in counts if name.words[-1] != usual.words[-1]}
    return doubtful


def _has_initials(use: Mention) -> bool:
    """As in "AJ Reed", unless they are known to shorten a title."""
    word = use.text.split()[0]
    return word.isupper() and word.lower() not in word_table("role_abbreviations")


def _is_trusted(reading: Reading, mention: Mention, name: Name) -> bool:
    """A headline's capitals do not show where a name ends, unless it is a plain "Ann Reed"."""
    is_plain = len(name.words) == 2 and name.words[0] in word_table("given_names")
    return (is_plain and mention.kind == "person") or not reading.in_headline(mention.head)


def _needs_honorific(name: Name) -> bool:
    """A lone surname does, and so does "Mrs. John Reed"."""
    given_gender = name._replace(honorific="").gender
    is_spouses = given_gender is not None and name.honorific_gender not in (None, given_gender)
    return len(name.words) == 1 or is_spouses


def _without_honorifics(text: str) -> str:
    words = text.split(" ")
    while len(words) > 2 and words[0].rstrip(".").lower() in word_table("honorifics"):
        del words[0]
    return " ".join(words)
