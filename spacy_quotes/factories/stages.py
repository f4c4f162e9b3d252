"""The factories of every component but the resolvers."""

from collections.abc import Callable

from spacy.language import Language
from spacy.util import registry

_QUOTE_SCORER = {"@scorers": "spacy_quotes.quote_scorer.v1"}
_SPEAKER_SCORER = {"@scorers": "spacy_quotes.speaker_scorer.v1"}
_ATTRIBUTOR_DEFAULTS = {
    "method": "dialogue",
    "threshold": 0.5,
    "crf_abstains": False,
    "scorer": _SPEAKER_SCORER,
}
_SPEAKER_SCORES: dict[str, float | None] = {
    "quoted_speaker": 0.4,
    "indirect_speaker": 0.2,
    "fiction_speaker": 0.4,
}
_RESULTS = ["doc.spans", "doc._.quotes", "doc._.speakers"]


@Language.factory(
    "quotes",
    default_config={"coref": "ranking", "models": None, **_ATTRIBUTOR_DEFAULTS},
    assigns=[*_RESULTS, "token.is_sent_start"],
    default_score_weights=_SPEAKER_SCORES,
)
def make_quotes(
    nlp: Language,
    name: str,
    coref: str,
    models: str | None,
    method: str,
    threshold: float,
    crf_abstains: bool,
    scorer: Callable | None,
) -> Callable:
    from ..pipeline import Quotes

    return Quotes(
        nlp,
        name,
        coref=coref,
        models=models,
        method=method,
        threshold=threshold,
        crf_abstains=crf_abstains,
        scorer=scorer,
    )


@Language.factory(
    "quote_tagger", default_config={"models": None}, assigns=["doc.spans", "token.is_sent_start"]
)
def make_quote_tagger(nlp: Language, name: str, models: str | None) -> Callable:
    from ..long_runs import keep_long_runs_whole
    from ..tagging.tagger import QuoteTagger

    # First, so that a refused language keeps its tokeniser.
    tagger = QuoteTagger(nlp, name, models=models)
    keep_long_runs_whole(nlp)
    return tagger


@Language.factory(
    "quote_detector",
    default_config={"scorer": _QUOTE_SCORER},
    requires=["doc.spans"],
    assigns=["doc.spans", "doc._.quotes"],
    default_score_weights={"content_f1": 1.0},
)
def make_quote_detector(nlp: Language, name: str, scorer: Callable | None) -> Callable:
    from ..detection.detector import QuoteDetector

    return QuoteDetector(nlp, name, scorer=scorer)


@Language.factory("mention_detector", requires=["doc._.quotes"], assigns=["doc.spans"])
def make_mention_detector(nlp: Language, name: str) -> Callable:
    if nlp.lang == "fr":
        from ..french.components import FrenchMentionDetector

        return FrenchMentionDetector(nlp, name)
    from ..mentions.detector import MentionDetector

    return MentionDetector(nlp, name)


@Language.factory(
    "speaker_candidates",
    default_config={"limit": 15},
    requires=["doc.spans"],
    assigns=["doc.spans"],
)
def make_speaker_candidates(nlp: Language, name: str, limit: int) -> Callable:
    from ..candidates.finder import SpeakerCandidates

    return SpeakerCandidates(nlp, name, limit=limit)


@Language.factory(
    "quote_attributor",
    default_config=_ATTRIBUTOR_DEFAULTS,
    requires=["doc._.quotes"],
    assigns=_RESULTS,
    default_score_weights=_SPEAKER_SCORES,
)
def make_quote_attributor(
    nlp: Language,
    name: str,
    method: str,
    threshold: float,
    crf_abstains: bool,
    scorer: Callable | None,
) -> Callable:
    from ..attribution.attributor import QuoteAttributor

    return QuoteAttributor(
        nlp, name, method=method, threshold=threshold, crf_abstains=crf_abstains, scorer=scorer
    )


@registry.scorers("spacy_quotes.quote_scorer.v1")
def make_quote_scorer() -> Callable:
    from ..evaluation.quote_scores import score_quotes

    return score_quotes


@registry.scorers("spacy_quotes.speaker_scorer.v1")
def make_speaker_scorer() -> Callable:
    from ..evaluation.quote_scores import score_speakers

    return score_speakers
