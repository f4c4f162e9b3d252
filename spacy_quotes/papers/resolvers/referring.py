"""All that the solver and its rules know of a mention. None of it belongs to one language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from ...semantics import Meaning


class Occurrence(Protocol):
    """Where a mention stands, and how it is put."""

    head: int  # in words
    sentence: int
    paragraph: int
    form: str  # name, description or pronoun
    definite: bool | None


class Identity(Protocol):
    """The one bearer of a group of names."""

    member: int | None  # in the cast


@dataclass(frozen=True, slots=True, eq=False)
class Expression:
    """The referring expression of Popescu-Belis and Robba (1998). None is unknown.

    Mentions that show the same share one.
    """

    form: str
    kind: str | None
    gender: str | None  # male, female, nonbinary or neuter; in French, that of the noun
    plural: bool | None
    pronoun: str | None = None  # its class, after the English one: i, we, you, he, she, it or they
    named: Identity | None = None  # who a name, an alias in the cast or the narrator's "I" is
    narrator: bool = False
    meaning: Meaning = Meaning()
    sort: Meaning | None = None  # of a name that says little: any description under this fits
    modifiers: frozenset[str] = frozenset()
    poles: frozenset[int] = frozenset()

    @property
    def member(self) -> int | None:
        return self.named.member if self.named else None
