"""The parts of a name, and what they show of gender."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from .words import word_rows, word_table

_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|&")
_ARABIC_ARTICLE = re.compile(r"^([ae]l)-")  # "al-Rashid" is also plain "Rashid"
_INITIAL = re.compile(r"(?<=\b[A-Z])\.(?=[A-Z]\b)")

PRONOUN_GENDERS = {"he": "male", "she": "female"}
GENDER_SIGNS = {"female": 1, "male": -1}


class Name(NamedTuple):
    """In lower case, without accents or stops, so that equal names compare equal."""

    honorific: str
    words: tuple[str, ...]
    suffix: str = ""

    @property
    def honorific_gender(self) -> str | None:
        return _known(word_table("honorifics").get(self.honorific))

    @property
    def gender(self) -> str | None:
        """A lone word may be a surname, which is for the caller to judge."""
        given_names = word_table("given_names")
        if len(self.words) == 2 and self.words[0] in ("old", "young") and not self.honorific:
            return _known(given_names.get(self.words[1], "male"))  # "young Reed" is a son
        return self.honorific_gender or _known(given_names.get(self.words[0]))


@lru_cache(maxsize=20_000)
def parse_name(text: str, person: bool = True) -> Name:
    plain = unicodedata.normalize("NFKD", _INITIAL.sub("", text).replace("’", "'"))
    plain = "".join(c for c in plain if not unicodedata.combining(c)).casefold()
    words = [word.removesuffix("'s") for word in _WORD.findall(plain)] or [plain]
    words = [part for word in words for part in _ARABIC_ARTICLE.split(word) if part]
    honorific = suffix = ""
    if len(words) > 1 and words[0] == "the":
        del words[0]
    while person and len(words) > 1 and words[0] in word_table("honorifics"):
        honorific = _stronger(honorific, word_table("honorific_spellings").get(words[0], words[0]))
        del words[0]
    ending = "suffix" if person else "company"
    while len(words) > 1 and word_table("name_parts").get(words[-1]) == ending:
        suffix = words.pop()
    return Name(honorific, tuple(words), {"junior": "jr", "senior": "sr"}.get(suffix, suffix))


def _stronger(first: str, second: str) -> str:
    return first if _known(word_table("honorifics").get(first)) else second


def is_nickname(one: str, other: str) -> bool:
    """Whether either given name is a short form of the other."""
    return other in nicknames().get(one, ())


@cache
def nicknames() -> dict[str, set[str]]:
    linked: dict[str, set[str]] = {}
    for name, short_forms in word_rows("nicknames"):
        for short in short_forms:
            for spelling in {short, re.sub("ie$", "y", short), re.sub("y$", "ie", short)}:
                linked.setdefault(name, set()).add(spelling)
                linked.setdefault(spelling, set()).add(name)
    return linked


def acronyms(name: Name) -> set[str]:
    """The initials of an organization, with and without those of its small words."""
    main = [word for word in name.words if word_table("name_parts").get(word) != "linking"]
    return {"".join(word[0] for word in words) for words in (main, name.words) if len(words) > 1}


def letters(name: Name) -> str:
    """The name as it would stand among `acronyms`: "pge" for "PG&E"."""
    return " ".join(name.words).replace(" & ", "")


def noun_gender(noun: str) -> str | None:
    if gender := word_table("gendered_nouns").get(noun):
        return gender
    if noun.endswith("woman"):
        return "female"
    return "male" if noun.endswith("man") and noun not in ("human", "german", "roman") else None


def _known(gender: str | None) -> str | None:
    return None if gender == "unknown" else gender
