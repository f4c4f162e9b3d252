"""The `quote_attributor` component."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..candidates.entities import Entity
from ..candidates.finder import FOUND_CANDIDATES, Candidates
from ..results.labels import Offsets
from ..results.storage import QuoteData, SpeakerData, write_quotes
from ..stage import Scorer, Stage, check_choice, check_range
from .dialogue.method import DialogueMethod
from .method import Choice, Method
from .rule import RuleMethod
from .speakers import Naming

METHODS = ("rule", "binary", "crf", "dialogue")

Attributed = tuple[list[QuoteData], list[SpeakerData]]


class QuoteAttributor(Stage):
    """Chooses each quote's speaker among the candidates."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        method: str = "dialogue",
        threshold: float = 0.0,
        scorer: Scorer | None = None,
    ) -> None:
        super().__init__(nlp, name, scorer=scorer)
        check_choice("method", method, METHODS)
        check_range("threshold", threshold, 0, 1)
        self.method = _make_method(method)
        self.threshold = threshold

    def predict(self, doc: Doc) -> Attributed:
        candidates = FOUND_CANDIDATES.get(doc, self.name)
        return attribute(candidates, self.method.choose(candidates), self.threshold)

    def set_annotations(self, doc: Doc, prediction: Attributed) -> None:
        write_quotes(doc, *prediction)


def _make_method(name: str) -> Method:
    return DialogueMethod() if name == "dialogue" else RuleMethod()


def attribute(candidates: Candidates, choices: list[Choice], threshold: float = 0.0) -> Attributed:
    """The quotes with their speakers, who are numbered in the order in which they first speak."""
    numbers: dict[Entity, int] = {}
    quotes = []
    for quote, (entity, confidence, evidence) in zip(
        candidates.mentions.quotes, choices, strict=True
    ):
        if entity is None or round(confidence, 3) < threshold:
            evidence = evidence if entity is None else "below threshold"
            quotes.append(replace(quote, speaker=None, confidence=0.0, evidence=evidence))
        else:
            speaker = numbers.setdefault(entity, len(numbers))
            quotes.append(replace(quote, speaker=speaker, confidence=confidence, evidence=evidence))
    naming, places = Naming(candidates), _mention_places(candidates, choices)
    return quotes, [replace(naming.speaker(e), mentions=sorted(places[e])) for e in numbers]


def _mention_places(
    candidates: Candidates, choices: list[Choice]
) -> dict[Entity | None, list[Offsets]]:
    """A quote's source, and "I" inside it, are whoever turned out to speak it."""
    speaks = {m: c.entity for m, c in zip(candidates.mentions.sources, choices, strict=True) if m}
    places = defaultdict(list)
    for mention, entity in candidates.entity_of.items():
        owner: Entity | None = entity
        if mention.pronoun == "i" and mention.quote is not None:
            owner = choices[mention.quote].entity
        elif mention.pronoun:
            owner = speaks.get(mention) or entity
        places[owner].append((mention.start, mention.end))
    return places
