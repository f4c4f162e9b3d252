"""What a text shows of someone's gender, apart from their name."""

from __future__ import annotations

import math

from ..english.names import GENDER_SIGNS
from ..mentions.mention import Mention, Mentions

_LOOKAHEAD = 4  # mentions


def lean_of_text(mentions: Mentions, names: list[Mention]) -> float:
    """Log odds that the bearer of some names is female, from the encoder and nearby pronouns."""
    chance = float(mentions.reading.chances["female"][[name.head for name in names]].mean())
    votes = [vote for name in names if (vote := _next_pronoun(mentions, name))]
    return 3 * (chance - 0.5) + max(min(1.6 * sum(votes) / math.sqrt(len(votes) or 1), 12), -12)


def _next_pronoun(mentions: Mentions, name: Mention) -> int:
    """The gender of a pronoun that follows a subject closely, with no one else in between."""
    if name.role != "subject":
        return 0
    for other in mentions.all[name.index + 1 : name.index + 1 + _LOOKAHEAD]:
        if other.sentence > name.sentence + 1 or other.quote != name.quote:
            break
        if other.pronoun in ("he", "she"):
            # "Tom told her" is no evidence that Tom is a woman.
            return 0 if other.role in ("object", "oblique") else GENDER_SIGNS[str(other.gender)]
        if other.kind == "person" and other.form == "name":
            break
    return 0
