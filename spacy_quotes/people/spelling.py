"""One key for the spellings of a name. Mario and Maria, or Larsen and Larson, keep their own."""

from __future__ import annotations

import re
from functools import lru_cache

_SAME_SOUND = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("'", ""),
        ("ß", "ss"),
        ("ø", "o"),
        ("ł", "l"),
        ("(?<=[aou])e(?=[^aeiou])", ""),  # Mueller, Müller
        ("ph|v", "f"),  # Stephen, Steven
        ("ck|q|c(?![ehiy])", "k"),
        ("(?<=[dgk])h|(?<=[aeiou])h(?![aeiou])", ""),  # Gadhafi; John, Sarah
        ("y", "i"),
        (r"(?<=nn)e$", ""),
        (r"([^aeou])\1+", r"\1"),  # Hillary, Zelenskyy
    )
]
_LOOSE_VOWELS = str.maketrans("ue", "oa")  # which a name from another alphabet has either way
_LONG = 7  # letters, from which two given names seldom differ by those alone


@lru_cache(maxsize=20_000)
def surname_key(word: str) -> str:
    for pattern, sound in _SAME_SOUND:
        word = pattern.sub(sound, word)
    return word


def given_key(word: str) -> str:
    """Mohamed and Muhammad are one."""
    key = surname_key(word)
    return key[:-1].translate(_LOOSE_VOWELS) + key[-1] if len(key) >= _LONG else key
