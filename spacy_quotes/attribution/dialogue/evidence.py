"""Says in a word or two what points to a chosen speaker. The first sign that holds is given."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...mentions.table import SUBJECT
from .quotes import shift
from .script import Script
from .slots import AROUND, INSIDE

# For each quote, whether the sign holds of the entity that was chosen for it.
Sign = Callable[[Script, np.ndarray], np.ndarray]


def explain(script: Script, speakers: np.ndarray) -> list[str]:
    """`speakers` holds the number of the entity chosen for each quote."""
    references, mentions = script.references, script.candidates.mentions
    holds = [sign(script, speakers) for sign in _SIGNS.values()]
    evidence = np.select(holds, list(_SIGNS), "context").tolist()
    is_speaker = (references.source_entity == speakers).tolist()
    for n, (quote, source) in enumerate(zip(mentions.quotes, mentions.sources, strict=True)):
        if source and (source.pronoun or is_speaker[n]):
            if not quote.cue and source.start > quote.end:
                evidence[n] = "signature"
            else:
                evidence[n] = "narrator" if source.pronoun == "i" else f"{source.form} tag"
    return evidence


def _acts_beside(script: Script, speakers: np.ndarray) -> np.ndarray:
    references, table, around = script.references, script.references.table, script.slots[:, AROUND]
    paragraph = script.quotes.paragraph_of[script.quotes.first]
    acts = (table.role == SUBJECT) & ~references.is_source
    is_beside = table.paragraph[around] == paragraph[:, None]
    is_own = references.entity[around] == speakers[:, None]
    return ((around >= 0) & acts[around] & is_beside & is_own).any(axis=1)


def _continues(script: Script, speakers: np.ndarray) -> np.ndarray:
    return shift(speakers, 1, -1) == speakers


def _is_addressed(script: Script, speakers: np.ndarray) -> np.ndarray:
    """In the quote, or in one next to it."""
    references, inside = script.references, script.slots[:, INSIDE]
    is_vocative = (inside >= 0) & (references.table.vocative[inside] > 0.5)
    addressed = np.where(is_vocative, references.entity[inside], -1)
    near = np.hstack([shift(addressed, 1, -1), addressed, shift(addressed, -1, -1)])
    return (near == speakers[:, None]).any(axis=1)


def _takes_turn(script: Script, speakers: np.ndarray) -> np.ndarray:
    return (shift(speakers, 2, -1) == speakers) | (shift(speakers, -2, -1) == speakers)


_SIGNS: dict[str, Sign] = {
    "action beat": _acts_beside,
    "continued": _continues,
    "vocative": _is_addressed,
    "turn-taking": _takes_turn,
}
