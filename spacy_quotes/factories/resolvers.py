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
    from ..papers.resolvers.naive import NaiveCoref

    return NaiveCoref(nlp, name, scorer=scorer)


# The study's optimiser chose these, from the heuristic on.
SALIENCE_DEFAULTS: dict[str, Any] = {
    "rules": ["gender", "number", "semantics"],
    "recall_names": True,
    "heuristic": "h4",
    "h4_share": 1.0,
    "indefinite_creates": True,
    "definite_attaches": False,
    "creation_activation": 0.25,
    "name_activation": 2.0,
    "description_activation": 1.0,
    "pronoun_activation": 1.0,
    "word_decay": 0.005,
    "sentence_decay": 0.0,
    "paragraph_decay": 0.0,
    "buffer_size": 20,
}


@_resolver("salience_coref", wolf=None, **SALIENCE_DEFAULTS)
def make_salience_coref(
    nlp: Language,
    name: str,
    rules: list[str],
    recall_names: bool,
    heuristic: str,
    h4_share: float,
    indefinite_creates: bool,
    definite_attaches: bool,
    creation_activation: float,
    name_activation: float,
    description_activation: float,
    pronoun_activation: float,
    word_decay: float,
    sentence_decay: float,
    paragraph_decay: float,
    buffer_size: int,
    wolf: str | None,
    scorer: Callable | None,
) -> Callable:
    given = locals()  # spaCy checks a config against the signature, so each must be spelled out
    from ..papers.resolvers.salience.settings import Settings

    settings = Settings(**{setting: given[setting] for setting in SALIENCE_DEFAULTS})
    if nlp.lang == "fr":
        from ..french.components import FrenchSalienceCoref

        return FrenchSalienceCoref(nlp, name, settings=settings, wolf=wolf, scorer=scorer)
    if wolf is not None:
        raise ValueError(f"wolf is for French, and this pipeline's language is {nlp.lang!r}.")
    from ..papers.resolvers.salience.resolver import SalienceCoref

    return SalienceCoref(nlp, name, settings=settings, scorer=scorer)


_SIEVES = [
    "narrator",
    "exact_match",
    "names",
    "reflexive",
    "speaker",
    "apposition",
    "pronoun",
    "possessed",
    "turns",
    "head_match",
    "title",
    "hypernym",
    "singular_they",
]


@_resolver("sieve_coref", sieves=_SIEVES, window=100, pronoun_window=3)
def make_sieve_coref(
    nlp: Language,
    name: str,
    sieves: list[str],
    window: int,
    pronoun_window: int,
    scorer: Callable | None,
) -> Callable:
    from ..papers.resolvers.sieve.resolver import SieveCoref

    return SieveCoref(
        nlp, name, sieves=sieves, window=window, pronoun_window=pronoun_window, scorer=scorer
    )


@_resolver("external_coref", source="spans", key="coref_clusters", trim=True, singletons=True)
def make_external_coref(
    nlp: Language,
    name: str,
    source: str,
    key: str,
    trim: bool,
    singletons: bool,
    scorer: Callable | None,
) -> Callable:
    from ..coref.external.resolver import ExternalCoref

    return ExternalCoref(
        nlp, name, source=source, key=key, trim=trim, singletons=singletons, scorer=scorer
    )


@_resolver("ranking_coref")
def make_ranking_coref(nlp: Language, name: str, scorer: Callable | None) -> Callable:
    from ..coref.ranking.resolver import RankingCoref

    return RankingCoref(nlp, name, scorer=scorer)


@registry.scorers("spacy_quotes.coref_scorer.v1")
def make_coref_scorer(persons: bool = True) -> Callable:
    from ..evaluation.coref_scores import score_coref

    return partial(score_coref, persons=persons)
