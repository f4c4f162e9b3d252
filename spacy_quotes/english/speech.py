"""Which cues report speech."""

from __future__ import annotations

from functools import cache

from .words import word_set


@cache
def _speech_verbs() -> frozenset[str]:
    return frozenset(form for verb in word_set("speech_verbs") for form in _inflections(verb))


def _inflections(verb: str) -> set[str]:
    """Regular forms, made generously: a form that is no word never matches."""
    stems = {verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i"}
    return {verb, verb + "s"} | {stem + ending for stem in stems for ending in ("es", "ed", "ing")}


def is_speech_verb(word: str) -> bool:
    return word.lower() in _speech_verbs()
