"""The cue and source of a PDNC quote, from the referring expression that the corpus gives."""

from __future__ import annotations

import re

from ..english.speech import is_speech_verb
from ..english.words import word_table
from ..results.labels import Offsets

Words = list[re.Match]

_WORD = re.compile(r"\w+(?:['-]\w+)*")
_REACH = 250  # characters between a quote and its tag
_PARAGRAPH_BREAK = 60  # counts as so many more
_LONGEST_SOURCE = 6  # words
_AFTER_SOURCE = {"to", "in", "with", "at", "as", "again", "and", "after", "from", "on", "who"}
_BEFORE_VERB = {"had", "would", "then", "was", "could", "only", "now", "at", "has", "thus", "soon"}
_POSSESSIVES = {"his", "her", "my", "their", "our", "His", "Her", "My", "Their", "Our"}
_PHRASAL_VERBS = {"went", "put", "broke", "burst", "called", "cried", "chimed"}
_PARTICLES = {"on", "out", "in"}


def find_tag(text: str, pieces: list[Offsets], expression: str) -> Words:
    """The words of a referring expression, which PDNC gives without offsets or punctuation."""
    words = re.findall(r"\w+", expression)
    if not words or expression == "nan":
        return []
    pattern = re.compile(r"\b" + r"\W+".join(words) + r"\b", re.IGNORECASE)
    start, end = max(pieces[0][0] - _REACH, 0), pieces[-1][1] + _REACH

    def distance(match: re.Match) -> int:
        if any(a <= match.start() < b for a, b in pieces):
            return _REACH
        gaps = [text[b : match.start()] for _, b in pieces if b <= match.start()][-1:]
        gaps += [text[match.end() : a] for a, _ in pieces if a >= match.end()][:1]
        return min(len(gap) + _PARAGRAPH_BREAK * gap.count("\n\n") for gap in gaps or [text])

    best = min(pattern.finditer(text, start, end), key=distance, default=None)
    if best is None or distance(best) >= _REACH:
        return []
    return list(_WORD.finditer(text, *best.span()))


def split_tag(words: Words) -> tuple[list[Offsets], list[Offsets]]:
    """The cue and the source of "said the old man" or "she had asked", if the tag is so plain."""
    verb = _verb(words)
    if verb is None:
        return [], []
    end = verb + 1 + _has_particle(words, verb)
    source = _source(words[:verb], _BEFORE_VERB) if verb else _source(words[end:], _AFTER_SOURCE)
    if not 0 < len(source) <= _LONGEST_SOURCE:
        return [], []
    return [_offsets(words[verb:end])], [_offsets(source)]


def _verb(words: Words) -> int | None:
    """The index of the first verb of speech, or else of the last word in -ed."""
    lower = {n: word[0] for n, word in enumerate(words) if word[0].islower()}
    speech = [n for n, word in lower.items() if is_speech_verb(word)]
    past = [n for n, word in lower.items() if word.endswith("ed")]
    return speech[0] if speech else max(past, default=None)


def _has_particle(words: Words, verb: int) -> bool:
    """As in "she went on" and "put in Tom"."""
    after = [word[0] for word in words[verb + 1 :]]
    if words[verb][0] not in _PHRASAL_VERBS or not after or after[0] not in _PARTICLES:
        return False
    return verb > 0 or len(after) > 1  # a word must be left for the source


def _source(words: Words, stops: set[str]) -> Words:
    if words and words[0][0].lower() in word_table("pronouns") and words[0][0] not in _POSSESSIVES:
        return words[:1]
    ends = (n for n, word in enumerate(words) if word[0] in stops or _is_adverb(word[0]))
    return words[: next(ends, len(words))]


def _is_adverb(word: str) -> bool:
    return word.islower() and word.endswith("ly") and word not in ("elderly", "family")


def _offsets(words: Words) -> Offsets:
    return words[0].start(), words[-1].end()
