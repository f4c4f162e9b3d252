"""What every method of attribution has in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..candidates.entities import Entity
from ..candidates.finder import Candidates

Weights = dict[str, Any]  # nothing but JSON, so that no release of a library is needed to read it


class Choice(NamedTuple):
    entity: Entity | None
    confidence: float = 0.0
    evidence: str = "no candidate"
    rivals: tuple[
        tuple[Entity, float], ...
    ] = ()  # the likeliest after `entity`, with their chances
    addressee: Entity | None = None


class Answer(NamedTuple):
    """A quote's gold speaker among a resolver's chains. Either chain may be missing."""

    aligned: Entity | None  # holds the quote's source: what a method should choose
    speaker: Entity | None  # stands for the speaker in the whole text: what a reader calls right


# A text's candidates and, for each of its quotes, the answer where it is known.
Labelled = tuple[Candidates, list[Answer | None]]


class Method:
    def choose(self, candidates: Candidates) -> list[Choice]:
        """One choice for each quote, which takes for granted that the words are one."""
        raise NotImplementedError

    def answer(self, candidates: Candidates) -> list[Choice]:
        """The choices, whose chances take in that the words may be no quote."""
        quotes = candidates.mentions.quotes
        return [
            choice._replace(
                confidence=choice.confidence * quote.chance,
                rivals=tuple((entity, chance * quote.chance) for entity, chance in choice.rivals),
            )
            for choice, quote in zip(self.choose(candidates), quotes, strict=True)
        ]


class Fittable(Method):
    """A method that uses its shipped weights until it is fitted."""

    file: str
    fitted: Weights | None = None

    def weights(self, candidates: Candidates) -> Weights:
        return self.fitted or candidates.mentions.reading.models.table(self.file)

    def fit(self, documents: Iterable[Labelled]) -> None:
        labelled = list(documents)
        if not any(answer and answer.aligned for _, answers in labelled for answer in answers):
            raise ValueError(
                "There is nothing to learn from: no quote that the pipeline found in the examples "
                "has a gold speaker whose source, mentions or name it also found."
            )
        self.fitted = self.learn(labelled)

    def learn(self, documents: list[Labelled]) -> Weights:
        raise NotImplementedError
