"""The factories of the resolvers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.util import registry


def _resolver(name: str, **defaults: Any) -> Callable:
    return Language.factory(
        name,
        default_config={**defaults, "scorer": {"@scorers": "spacy_quotes.coref_scorer.v1"}},
        requires=["doc.spans"],
        assigns=["doc.spans"],
        default_score_weights={"coref_conll": 0.5, "coref_named_pronouns": 0.5},
    )


@_resolver("naive_coref")
def make_naive_coref(nlp: Language, name: str, scorer: Callable | None) -> Callable:
    from ..coref.naive import NaiveCoref

    return NaiveCoref(nlp, name, scorer=scorer)


@_resolver("ranking_coref")
def make_ranking_coref(nlp: Language, name: str, scorer: Callable | None) -> Callable:
    from ..coref.ranking.resolver import RankingCoref

    return RankingCoref(nlp, name, scorer=scorer)


@registry.scorers("spacy_quotes.coref_scorer.v1")
def make_coref_scorer(persons: bool = True) -> Callable:
    from ..evaluation.coref_scores import score_coref

    return partial(score_coref, persons=persons)
