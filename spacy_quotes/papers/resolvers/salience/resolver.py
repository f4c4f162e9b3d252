"""The `salience_coref` component."""

from __future__ import annotations

from spacy.language import Language

from ....coref.resolver import Chain, Resolver
from ....mentions.mention import Mentions
from ....stage import Scorer
from ..expressions import express
from .settings import Settings
from .solver import solve


class SalienceCoref(Resolver):
    def __init__(
        self, nlp: Language, name: str, *, settings: Settings, scorer: Scorer | None = None
    ) -> None:
        super().__init__(nlp, name, scorer=scorer)
        self.settings = settings

    def resolve(self, mentions: Mentions) -> list[Chain]:
        return solve(express(mentions), self.settings)
