"""The `sieve_coref` component."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spacy.language import Language

from ....coref.resolver import Chain, Resolver
from ....mentions.mention import Mention, Mentions
from ....stage import Scorer, check_choice, check_range
from ..expressions import express
from ..referring import Expression
from . import dialogue, nominals, pronouns
from .discourse import Discourse, Proposals

SIEVES: dict[str, Callable[[Discourse], Proposals]] = {
    "narrator": nominals.narrator,
    "exact_match": nominals.exact_match,
    "names": nominals.names,
    "reflexive": pronouns.reflexive,
    "speaker": dialogue.speaker,
    "apposition": nominals.apposition,
    "pronoun": pronouns.pronoun,
    "possessed": nominals.possessed,
    "turns": dialogue.turns,
    "head_match": nominals.head_match,
    "title": nominals.title,
    "hypernym": nominals.hypernym,
    "singular_they": pronouns.singular_they,
}
Links = dict[str, list[tuple[Mention, Mention]]]


class SieveCoref(Resolver):
    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        sieves: Sequence[str],
        window: int,
        pronoun_window: int,
        scorer: Scorer | None = None,
    ) -> None:
        super().__init__(nlp, name, scorer=scorer)
        for sieve in sieves:
            check_choice("Each of sieves", sieve, SIEVES)
        check_range("window", window, 0)
        check_range("pronoun_window", pronoun_window, 0)
        self.sieves, self.window, self.pronoun_window = tuple(sieves), window, pronoun_window

    def resolve(self, mentions: Mentions) -> list[Chain]:
        return self.sift(mentions, express(mentions), self.sieves)[0]

    def sift(
        self, mentions: Mentions, expressions: dict[Mention, Expression], sieves: Sequence[str]
    ) -> tuple[list[Chain], Links]:
        """The chains that these sieves make, and the links that each of them added."""
        discourse = Discourse(
            mentions, expressions, window=self.window, pronoun_window=self.pronoun_window
        )
        discourse.link(nominals.cast(discourse))
        links = {name: discourse.link(SIEVES[name](discourse)) for name in sieves}
        return discourse.clusters.chains(), links
