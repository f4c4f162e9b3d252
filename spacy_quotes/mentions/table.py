"""Mentions as columns of numbers, which is how the networks read them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..english.names import GENDER_SIGNS
from ..features import stack
from ..tagging.heads import HEADS
from ..tagging.reading import Reading
from .mention import Mention, Mentions

CLASSES = ("name", "description", "i", "we", "you", "he", "she", "it", "they")
NAME, DESCRIPTION, I, WE, YOU, HE, SHE, IT, THEY = range(len(CLASSES))  # noqa: E741
ROLES = HEADS["role"]
SUBJECT, OBJECT, POSSESSOR = map(ROLES.index, ("subject", "object", "possessor"))

_FLAGS = (
    *("person", "organization", "plural", "definite", "indefinite", "titled", "renames"),
    *("capitalised", "reflexive", "shown_gender"),
)
_CLASS_IDS = {name: n for n, name in enumerate(CLASSES)}
_ROLE_IDS = {name: n for n, name in enumerate(ROLES)}


class MentionTable:
    def __init__(self, reading: Reading, mentions: Sequence[Mention]) -> None:
        words: dict[str, int] = {}
        rows = [
            (
                m.first,
                m.stop,
                m.head,
                m.sentence,
                m.paragraph,
                -1 if m.quote is None else m.quote,
                _CLASS_IDS.get(m.pronoun or m.form, DESCRIPTION),
                _ROLE_IDS[m.role],
                words.setdefault(m.head_word, len(words)),
                words.setdefault(_wording(reading, m), len(words)),
                m.kind == "person",
                m.kind == "organization",
                m.plural,
                m.definite is True,
                m.definite is False,
                m.title is not None,
                m.apposition is not None,
                m.form == "description" and reading.words.forms[m.head][0].isupper(),
                reading.words.forms[m.head].endswith(("self", "selves")),
                GENDER_SIGNS.get(m.gender or "", 0),
            )
            for m in mentions
        ]
        columns = np.array(rows, np.int32).reshape(-1, 20).T
        self.first, self.stop, self.head, self.sentence, self.paragraph, self.quote = columns[:6]
        self.cls, self.role, self.head_word, self.text = columns[6:10]
        self.person, self.organization, self.plural = columns[10:13]
        self.definite, self.indefinite = columns[13:15]
        self.is_thing = (self.cls == DESCRIPTION) & (self.person + self.organization == 0)
        self.row = reading.rows[self.head]
        self.window = reading.windows[self.head]
        self.vocative = reading.chances["vocative"][self.head] * (self.cls <= DESCRIPTION)
        # From -1 for male to 1 for female; where a name does not show it, the encoder's guess.
        # An occupation gets no guess, which would only be a stereotype.
        guess = (2 * reading.chances["female"][self.head] - 1) * self.person * (1 - self.plural)
        self.gender = np.where(columns[19], columns[19], 0.7 * guess * (self.cls == NAME))
        self.features = stack(
            **{f"is_{name}": self.cls == n for n, name in enumerate(CLASSES)},
            **{f"as_{name}": self.role == n for n, name in enumerate(ROLES)},
            **dict(zip(_FLAGS, columns[10:], strict=True)),
            gender=self.gender,
            vocative=self.vocative,
            quoted=self.quote >= 0,
            length=np.log(self.stop - self.first),
        )

    def __len__(self) -> int:
        return len(self.first)


def _wording(reading: Reading, mention: Mention) -> str:
    """With any complement, so that "the man with the dog" is not every "the man"."""
    if mention.form == "description" and reading.form(mention.stop) in ("of", "with", "in"):
        return " ".join(reading.words.forms[mention.first : mention.stop + 3]).lower()
    return mention.text.lower()


def indirect_share(mentions: Mentions) -> float:
    """High in news and low in fiction, so that no one has to say which a text is."""
    return sum(quote.type != "direct" for quote in mentions.quotes) / (len(mentions.quotes) + 2)
