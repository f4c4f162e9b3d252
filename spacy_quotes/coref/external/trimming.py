"""Cuts long and nested mentions down to their head phrases (O'Keefe et al., 2013, section 4)."""

from __future__ import annotations

from itertools import groupby

from ...english.words import word_table
from ...results.labels import Offsets
from ...tagging.reading import Reading

_LONGEST = 40  # words read of a mention, which keeps deep nesting linear


def trim_chains(reading: Reading, chains: list[list[Offsets]]) -> list[list[Offsets]]:
    """The shorter of two overlapping mentions is kept whole, and the rest of the longer one
    stays in its chain as fragments."""
    phrases = [(_head_phrase(reading, m), n) for n, chain in enumerate(chains) for m in chain]
    trimmed: list[list[Offsets]] = [[] for _ in chains]
    taken: set[int] = set()
    for words, number in sorted(phrases, key=lambda phrase: len(phrase[0])):
        for is_taken, run in groupby(words, taken.__contains__):
            if not is_taken and (fragment := _stripped(reading, list(run))):
                trimmed[number].append(reading.offsets(fragment[0], fragment[-1] + 1))
        taken.update(words)
    return [sorted(chain) for chain in trimmed if chain]


def _head_phrase(reading: Reading, mention: Offsets) -> list[int]:
    """The words before any comma or wh-word."""
    first, stop = reading.word_range(*mention)
    words = _stripped(reading, list(range(first, min(stop, first + _LONGEST))))
    cuts = (n for n, word in enumerate(words) if n and _starts_modifier(reading, word))
    return _stripped(reading, words[: next(cuts, None)])


def _starts_modifier(reading: Reading, word: int) -> bool:
    if reading.form(word) == ",":
        return not (reading.form(word - 1).isdigit() and reading.form(word + 1).isdigit())
    return word_table("function_words").get(reading.form(word)) == "wh"


def _stripped(reading: Reading, words: list[int]) -> list[int]:
    """Without the punctuation, possessive endings and linking words at either end."""

    def is_idle(word: int, *classes: str) -> bool:
        form = reading.form(word)
        possessive = form == "s" and reading.form(word - 1) == "'"
        return (
            possessive or not form[0].isalnum() or word_table("function_words").get(form) in classes
        )

    while words and is_idle(words[-1], "linking", "article"):
        words = words[:-1]
    while words and is_idle(words[0], "linking"):
        words = words[1:]
    lone_article = len(words) == 1 and reading.form(words[0]) in ("A", "An", "The")
    return [] if lone_article else words
