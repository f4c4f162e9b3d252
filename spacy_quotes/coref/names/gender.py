"""What a text shows of someone's gender."""

from __future__ import annotations

import numpy as np

from ...english.names import GENDER_SIGNS
from ...mentions.mention import Mention, Mentions
from .forms import NAME, Form

_LOOKAHEAD = 4  # mentions
_FULL_NAME = 2.5  # log odds that a given name shows the gender


def gender_signs(mentions: Mentions, form: Form) -> list[float]:
    """Counts that add up over someone's forms, with female as positive. `femaleness` reads them."""
    member = mentions.cast[form.member].gender if form.member is not None else None
    is_name, uses = form.sort == NAME, form.mentions
    if form.kind != "person":
        return [0.0] * 8
    votes = [vote for mention in uses if is_name and (vote := _next_pronoun(mentions, mention))]
    guesses = mentions.reading.chances["female"][[m.head for m in uses if is_name]] - 0.5
    return [
        100 * GENDER_SIGNS.get(member or "", 0) + _sign(form.name.honorific_gender) * len(uses),
        member == "nonbinary",
        sum(_sign(mention.gender) for mention in uses),
        _sign(form.name.gender) * is_name * max(len(uses), 1),
        float(guesses.sum()),
        len(guesses),
        sum(votes),
        len(votes),
    ]


def femaleness(signs: np.ndarray) -> np.ndarray:
    """From -1 for surely male to 1 for surely female, for each row of signs."""
    stated, nonbinary, shown, listed, guesses, names, votes, voters = signs.T
    odds = np.where(shown, _FULL_NAME * np.sign(shown), np.sign(listed))
    odds += 3 * guesses / np.maximum(names, 1) + 1.6 * votes / np.sqrt(np.maximum(voters, 1))
    return np.where(stated, 0.995 * np.sign(stated), np.tanh(odds / 2)) * (nonbinary == 0)


def shown_gender(forms: list[Form]) -> str | None:
    """By an honorific, or else by a title or a full name."""
    names = [form for form in forms if form.sort == NAME]
    honorifics = (form.name.honorific_gender for form in names)
    return next(filter(None, (*honorifics, *(m.gender for f in names for m in f.mentions))), None)


def _sign(gender: str | None) -> int:
    return GENDER_SIGNS.get(gender or "", 0)


def _next_pronoun(mentions: Mentions, name: Mention) -> int:
    """The gender of a pronoun that follows a subject closely, with no one else in between."""
    if name.role != "subject":
        return 0
    for other in mentions.all[name.index + 1 : name.index + 1 + _LOOKAHEAD]:
        if other.sentence > name.sentence + 1 or other.quote != name.quote:
            break
        if other.pronoun in ("he", "she"):
            # "Tom told her" is no evidence that Tom is a woman.
            return 0 if other.role in ("object", "oblique") else _sign(other.gender)
        if other.kind == "person" and other.form == "name":
            break
    return 0
