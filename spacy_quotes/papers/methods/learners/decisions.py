"""A learner's decision, the evidence for it, and its calibration."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....attribution.method import Weights
from ....candidates.entities import Entity
from .history import History, replay
from .logistic import fit_logistic, logit, sigmoid
from .scenes import Scene


class Decision(NamedTuple):
    scene: Scene
    ordinal: int | None
    chance: float = 0.0  # that the learner gives the chosen chain
    rival: float = 0.0  # and the best other chain

    @property
    def entity(self) -> Entity | None:
        return None if self.ordinal is None else self.scene.entities[self.ordinal]


def explained(decisions: list[Decision]) -> Iterator[tuple[Decision, str]]:
    """Each decision with the plainest thing that speaks for it."""
    for decision, history in zip(decisions, replay(d.entity for d in decisions), strict=True):
        yield decision, _evidence(decision, history)


def _evidence(decision: Decision, history: History) -> str:
    scene = decision.scene
    if decision.ordinal is None:
        return "no speaker" if scene.mentions else "no candidate"
    mention, turn = scene.mentions[decision.ordinal], history.turn(scene.entities[decision.ordinal])
    verbs_sentence = None if scene.verb is None else scene.reading.sentences[scene.verb]
    reasons = {
        "speech verb": mention.sentence == verbs_sentence,
        "same paragraph": not scene.apart(mention, scene.reading.paragraphs),
        "same speaker": turn == 0,
        "turn-taking": turn == 1,
    }
    return next((reason for reason, holds in reasons.items() if holds), "earlier mention")


def signs(decision: Decision, evidence: str) -> dict[str, float]:
    """What the confidence rests on. A learner's own chance knows nothing of wrong chains."""
    assert decision.ordinal is not None
    scene = decision.scene
    mention, entity = scene.mentions[decision.ordinal], scene.entities[decision.ordinal]
    chain = "named" if scene.story.forms[entity]["name"] else "nameless"
    return {
        "chance": logit(decision.chance),
        "rival": logit(decision.rival),
        f"evidence={evidence}": 1,
        f"mention={mention.form} in {chain} chain": 1,
        f"pronoun={mention.pronoun}": 1,
        f"kind={mention.kind}": 1,
    }


def calibrate(rows: list[dict[str, float]], right: list[bool]) -> Weights:
    """Platt scaling, with more inputs than the score."""
    from sklearn.feature_extraction import DictVectorizer

    if not rows:
        return {"bias": 0.0, "chance": 1.0}
    vectorizer = DictVectorizer()
    weights, bias = fit_logistic(vectorizer.fit_transform(rows), right, c=1.0)
    named = zip(vectorizer.feature_names_, weights, strict=True)
    return {name: round(weight, 3) for name, weight in [("bias", bias), *named]}


def confidence(weights: Weights, row: dict[str, float]) -> float:
    return sigmoid(weights["bias"] + sum(weights.get(name, 0) * x for name, x in row.items()))
