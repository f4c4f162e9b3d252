"""The `quote_attributor` component."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..candidates.entities import Entity
from ..candidates.finder import FOUND_CANDIDATES, Candidates
from ..papers.methods.learners.binary import BinaryMethod
from ..papers.methods.learners.crf import CrfMethod
from ..papers.methods.learners.examples import Component, components_before, label
from ..papers.methods.rule import RuleMethod
from ..results.revision import revise
from ..results.storage import Candidate, QuoteData, SpeakerData, write_chains, write_quotes
from ..stage import Scorer, Stage, check_choice, check_range
from .chains import final_chains
from .dialogue.method import DialogueMethod
from .method import Choice, Fittable, Method
from .profiles import describe

METHODS: dict[str, type[Method]] = {
    "rule": RuleMethod,
    "binary": BinaryMethod,
    "crf": CrfMethod,
    "dialogue": DialogueMethod,
}
_LISTED, _WORTH_LISTING = 3, 0.01  # candidates of a quote, and the least chance of one
_SAVED = "fitted.json"
_FORMAT = 1  # of fitted weights; it must rise when a feature changes its meaning

Attributed = tuple[list[QuoteData], list[SpeakerData]]


class QuoteAttributor(Stage):
    """Chooses each quote's speaker among the candidates."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        method: str = "dialogue",
        threshold: float = 0.5,
        crf_abstains: bool = False,
        scorer: Scorer | None = None,
    ) -> None:
        super().__init__(nlp, name, scorer=scorer)
        check_choice("method", method, METHODS)
        check_range("threshold", threshold, 0, 1)
        if crf_abstains and method != "crf":
            raise ValueError(f'crf_abstains needs the method "crf", not {method!r}.')
        self.method = CrfMethod(abstains=True) if crf_abstains else METHODS[method]()
        self.threshold = threshold
        self._method_name = method

    def predict(self, doc: Doc) -> list[Choice]:
        return self.method.answer(FOUND_CANDIDATES.get(doc, self.name))

    def set_annotations(self, doc: Doc, prediction: list[Choice]) -> None:
        candidates = FOUND_CANDIDATES.get(doc, self.name)
        write_quotes(doc, *attribute(candidates, prediction, self.threshold))
        if candidates.chances is not None:  # the resolver has left its doubts to be settled
            chains = final_chains(candidates, prediction).values()
            write_chains(doc, ([mention.label for mention in chain] for chain in chains))
        revise(doc, self.threshold)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.fit(get_examples(), components_before(nlp, self))

    def fit(self, examples: Iterable[Example], earlier: Sequence[Component]) -> None:
        """Learn from what the earlier components find. Without gold quotes, nothing changes."""
        if isinstance(self.method, Fittable) and (documents := label(examples, earlier)):
            self.method.fit(documents)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Only fitted weights are saved: shipped ones come with the package."""
        weights = self.method.fitted if isinstance(self.method, Fittable) else None
        saved = {"format": _FORMAT, "method": self._method_name, "weights": weights}
        return srsly.json_dumps(saved).encode("utf8")

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        method, weights = _parse_saved(data, self.name)
        if weights and method != self._method_name:
            warnings.warn(
                f"{self.name} was fitted with the method {method!r}, so {self._method_name!r} "
                "uses its shipped weights.",
                stacklevel=2,
            )
            weights = None
        if isinstance(self.method, Fittable):
            self.method.fitted = weights
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _SAVED).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, _SAVED).read_bytes())


def _parse_saved(data: bytes, name: str) -> tuple[str, Any]:
    try:
        saved: Any = srsly.json_loads(data)
        version, method, weights = saved["format"], saved["method"], saved["weights"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"What was saved for {name} ({_SAVED}) is damaged.") from None
    if weights and version != _FORMAT:
        raise ValueError(
            f"{name} was fitted with features of format {version}, and this release has format "
            f"{_FORMAT}. Fit it again."
        )
    return method, weights


def attribute(candidates: Candidates, choices: list[Choice], threshold: float = 0.0) -> Attributed:
    """The quotes with their speakers. Those who speak are numbered first, in that order."""
    speaking = [c.entity if round(c.confidence, 3) >= threshold else None for c in choices]
    numbers = {entity: n for n, entity in enumerate(dict.fromkeys(filter(None, speaking)))}

    def number(entity: Entity) -> int:
        return numbers.setdefault(entity, len(numbers))

    quotes = []
    for quote, choice, speaker in zip(candidates.mentions.quotes, choices, speaking, strict=True):
        quotes.append(
            replace(
                quote,
                speaker=number(speaker) if speaker else None,
                confidence=choice.confidence if speaker else 0.0,
                evidence=choice.evidence if speaker is choice.entity else "below threshold",
                candidates=[Candidate(number(each), chance) for each, chance in _likeliest(choice)],
                addressee=number(choice.addressee) if choice.addressee else None,
            )
        )
    return quotes, describe(candidates, choices, list(numbers))


def _likeliest(choice: Choice) -> list[tuple[Entity, float]]:
    chosen = [(choice.entity, choice.confidence)] if choice.entity else []
    rivals = [(entity, chance) for entity, chance in choice.rivals if chance >= _WORTH_LISTING]
    return (chosen + rivals)[:_LISTED]
