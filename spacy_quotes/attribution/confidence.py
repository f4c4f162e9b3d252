"""The chance that a quote is one and that its speaker is right, calibrated on held-out texts.

The dialogue network learned mostly from novels, and knows nothing of how names come out. So news,
where a tag is surer than it thinks and a guess less sure, gets weights of its own.
"""

from __future__ import annotations

from ..candidates.finder import Candidates
from ..detection.choosing import Features, chance_of, log_odds
from ..mentions.table import indirect_share
from .method import Choice

MODEL = "confidence.json"
_SETTLED = 0.9999
_ALL_NEWS = 0.2  # the share of indirect quotes from which a text counts as news


def is_weighed(choice: Choice) -> bool:
    """A label, a signature or a correction settles the speaker, and needs no calibration."""
    return choice.entity is not None and choice.confidence < _SETTLED


def calibrated(candidates: Candidates, choices: list[Choice]) -> list[Choice]:
    """The rivals share what is left as they did before, and stay behind the first."""
    weights, results = candidates.mentions.reading.models.table(MODEL), []
    for choice, features in zip(choices, confidence_features(candidates, choices), strict=True):
        if is_weighed(choice):
            own = chance_of(features, weights)
            scale = min((1 - own) / max(1 - choice.confidence, 1e-6), own / choice.confidence)
            rivals = tuple((entity, each * scale) for entity, each in choice.rivals)
            choice = choice._replace(confidence=own, rivals=rivals)
        results.append(choice)
    return results


def confidence_features(candidates: Candidates, choices: list[Choice]) -> list[Features]:
    news, rows = min(indirect_share(candidates.mentions) / _ALL_NEWS, 1), list[Features]()
    for choice, quote in zip(choices, candidates.mentions.quotes, strict=True):
        among_listed = choice.confidence + sum(each for _, each in choice.rivals)
        features = {
            "any": 1.0,
            "odds": log_odds(choice.confidence),
            "odds against rivals": log_odds(choice.confidence / (among_listed or 1)),
            "name tag": choice.evidence == "name tag",
        }
        names = choice.entity.names if choice.entity else []
        in_news = features | {
            "odds of a quote": log_odds(quote.chance),
            "tag": bool(quote.source),
            "description tag": choice.evidence == "description tag",
            "named": bool(names),
            "person": any(name.kind == "person" for name in names),
            "named once": len(names) == 1,
        }
        rows.append(features | {f"news, {name}": news * value for name, value in in_news.items()})
    return rows
