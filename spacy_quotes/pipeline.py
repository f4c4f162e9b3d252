"""The `quotes` component: the default stages in one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .papers.methods.learners.examples import components_before
from .stage import Scorer, check_choice

RESOLVERS = ("naive", "salience", "sieve", "ranking")


def stages_before_attributor(coref: str = "ranking") -> list[str]:
    finders = ["quote_tagger", "quote_detector", "mention_detector"]
    return [*finders, f"{coref}_coref", "speaker_candidates"]


class Quotes(Pipe):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        coref: str,
        models: str | None,
        method: str,
        threshold: float,
        crf_abstains: bool,
        scorer: Scorer | None,
    ) -> None:
        check_choice("coref", coref, RESOLVERS)
        self.name = name
        self.scorer = scorer
        tagger, *others = stages_before_attributor(coref)
        self._tagger: Any = nlp.create_pipe(tagger, config={"models": models})
        self._stages = [self._tagger, *map(nlp.create_pipe, others)]
        settings = {"method": method, "threshold": threshold, "crf_abstains": crf_abstains}
        self._attributor: Any = nlp.create_pipe("quote_attributor", config=settings)

    @property
    def threshold(self) -> float:
        return self._attributor.threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        self._attributor.threshold = value

    def __call__(self, doc: Doc) -> Doc:
        for stage in self._stages:
            doc = stage(doc)
        return self._attributor(doc)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self._attributor.fit(get_examples(), [*components_before(nlp, self), *self._stages])

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._attributor.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._attributor.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._tagger.to_disk(path)
        self._attributor.to_disk(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._tagger.from_disk(path)
        self._attributor.from_disk(path)
        return self
