"""A French mention, as the parse shows it. None is unknown."""

from __future__ import annotations

from dataclasses import dataclass

from ..results.labels import Label


@dataclass(slots=True, eq=False)
class Mention:
    start: int  # in characters
    end: int
    head: int  # in words
    text: str
    sentence: int
    paragraph: int
    form: str = "pronoun"  # or name, or description
    kind: str | None = None  # person, organization or other
    gender: str | None = None  # male or female, which things are too
    plural: bool | None = None
    definite: bool | None = None
    pronoun: str | None = None  # its class
    nouns: tuple[str, ...] = ()  # the head in the singular and its lemma, or a name's titles
    modifiers: frozenset[str] = frozenset()
    name: tuple[str, ...] = ()  # without titles and particles
    antecedent: Mention | None = None  # of a relative pronoun
    narrator: bool = False
    parsed: bool = True  # false if it has no noun or pronoun, as where a corpus marks a verb

    @property
    def label(self) -> Label:
        return Label(self.start, self.end, f"{self.kind or 'unknown'} {self.form}")
