"""Names a sign that points to a chosen speaker: the first that holds. The network weighs many."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...mentions.table import SUBJECT
from .conversation import Conversation
from .quotes import shift
from .slots import AROUND, INSIDE

# For each quote, whether the sign holds of the entity that was chosen for it.
Sign = Callable[[Conversation, np.ndarray], np.ndarray]


def explain(conversation: Conversation, speakers: np.ndarray) -> list[str]:
    """`speakers` holds the number of the entity chosen for each quote."""
    references, mentions = conversation.references, conversation.candidates.mentions
    holds = [sign(conversation, speakers) for sign in _SIGNS.values()]
    evidence = np.select(holds, list(_SIGNS), "context").tolist()
    is_speaker = (references.source_entity == speakers).tolist()
    for n, (quote, source) in enumerate(zip(mentions.quotes, mentions.sources, strict=True)):
        if source and (source.pronoun or is_speaker[n]):
            if not quote.cue and source.start > quote.end:
                evidence[n] = "signature"
            else:
                evidence[n] = "narrator" if source.pronoun == "i" else f"{source.form} tag"
    return evidence


def _acts_beside(conversation: Conversation, speakers: np.ndarray) -> np.ndarray:
    references, table, around = (
        conversation.references,
        conversation.references.table,
        conversation.slots[:, AROUND],
    )
    paragraph = conversation.quotes.paragraph_of[conversation.quotes.first]
    acts = (table.role == SUBJECT) & ~references.is_source
    is_beside = table.paragraph[around] == paragraph[:, None]
    is_own = references.entity[around] == speakers[:, None]
    return ((around >= 0) & acts[around] & is_beside & is_own).any(axis=1)


def _continues(conversation: Conversation, speakers: np.ndarray) -> np.ndarray:
    return shift(speakers, 1, -1) == speakers


def _is_addressed(conversation: Conversation, speakers: np.ndarray) -> np.ndarray:
    """In the quote, or in one next to it."""
    references, inside = conversation.references, conversation.slots[:, INSIDE]
    is_vocative = (inside >= 0) & (references.table.vocative[inside] > 0.5)
    addressed = np.where(is_vocative, references.entity[inside], -1)
    near = np.hstack([shift(addressed, 1, -1), addressed, shift(addressed, -1, -1)])
    return (near == speakers[:, None]).any(axis=1)


def _takes_turn(conversation: Conversation, speakers: np.ndarray) -> np.ndarray:
    return (shift(speakers, 2, -1) == speakers) | (shift(speakers, -2, -1) == speakers)


_SIGNS: dict[str, Sign] = {
    "action beat": _acts_beside,
    "continued": _continues,
    "vocative": _is_addressed,
    "turn-taking": _takes_turn,
}
