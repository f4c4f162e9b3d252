"""An English pipeline finds nothing in other languages, which must not pass for "no quotes"."""

from __future__ import annotations

import re

from spacy.util import get_lang_class

from ..errors import InputError

# Frequent in English, and no common word of another language.
_ENGLISH = {
    *("the", "and", "that", "with", "said", "says", "she", "his", "you", "they", "this", "it"),
    *("not", "have", "from", "were", "would", "what", "which", "their", "been", "there"),
}
_WORD = re.compile(r"\b[^\W\d_]{2,}\b")
_SAMPLE = 20_000  # characters
_FEWEST_LETTERS = 14
_PLAINLY_ENGLISH = 0.05  # the share of those words; it is about 0.13 in news
_SURE = 14  # how much likelier another language must be, as a natural logarithm


def check_english(text: str) -> None:
    """The identifier is slow to load, so it is asked only where English words are scarce."""
    middle = max(len(text) - _SAMPLE, 0) // 2
    words = _WORD.findall(text[middle : middle + _SAMPLE])
    if sum(word.lower() in _ENGLISH for word in words) >= _PLAINLY_ENGLISH * len(words):
        return
    # Names say nothing about the language around them.
    sample = " ".join(word for word in words if not word.istitle())
    if len(sample) < _FEWEST_LETTERS or len(set(sample)) < 8:
        return
    from py3langid import rank

    scores = dict(rank(sample.lower()))
    best = max(scores, key=lambda code: scores[code])
    if scores[best] - scores["en"] > _SURE:
        raise InputError(f"the text is not English; it looks like {_name(best)}")


def _name(code: str) -> str:
    try:
        return get_lang_class(code).__name__
    except ImportError:
        return f'the language "{code}"'
