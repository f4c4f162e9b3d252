"""The factories of the resolvers."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

_RESOLVER: dict[str, Any] = {"requires": ["doc.spans"], "assigns": ["doc.spans"]}


@Language.factory("naive_coref", **_RESOLVER)
def make_naive_coref(nlp: Language, name: str) -> Callable:
    from ..coref.naive import NaiveCoref

    return NaiveCoref(nlp, name)


@Language.factory("ranking_coref", **_RESOLVER)
def make_ranking_coref(nlp: Language, name: str) -> Callable:
    from ..coref.ranking.resolver import RankingCoref

    return RankingCoref(nlp, name)
