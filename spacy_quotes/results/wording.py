"""Comparing words whatever their case, accents, punctuation and line breaks."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_UNSEEN = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]")  # accents, soft hyphens


def words(text: str) -> list[str]:
    """An apostrophe divides words, so that its shape cannot matter."""
    if not text.isascii():
        text = _UNSEEN.sub("", unicodedata.normalize("NFKD", text.replace("ʼ", "'")))
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=20_000)
def fold(name: str) -> str:
    """The same string for two ways of typing a name."""
    return " ".join(words(name)) or name.strip()


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))
