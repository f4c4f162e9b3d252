"""The `quotes` component: the default stages in one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .stage import Scorer, check_choice

RESOLVERS = ("naive", "salience", "sieve", "ranking")


class Quotes(Pipe):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        coref: str,
        method: str,
        threshold: float,
        scorer: Scorer | None,
    ) -> None:
        check_choice("coref", coref, RESOLVERS)
        self.name = name
        self.scorer = scorer
        earlier = "quote_tagger", "quote_detector", "mention_detector", f"{coref}_coref"
        self._stages = [nlp.create_pipe(each) for each in (*earlier, "speaker_candidates")]
        settings = {"method": method, "threshold": threshold}
        self._attributor = nlp.create_pipe("quote_attributor", config=settings)

    def __call__(self, doc: Doc) -> Doc:
        for stage in self._stages:
            doc = stage(doc)
        return self._attributor(doc)
