"""The binary classifier: each candidate is judged alone, and the likeliest one speaks."""

from __future__ import annotations

from itertools import repeat

import numpy as np

from ....attribution.method import Weights
from ....candidates.entities import Entity
from .decisions import Decision
from .features import Case
from .history import History, replay, rule_speakers
from .learner import Learner, Lesson
from .logistic import fit_logistic, sigmoid
from .scenes import SITUATIONS

_C = 0.1  # the inverse of the penalty on weights


class BinaryMethod(Learner):
    """Its model has a set of weights for each situation that a quote can be in."""

    file = "binary.json"

    def train(self, lessons: list[Lesson]) -> Weights:
        """Twice, so that the earlier decisions that it learns from are its own."""
        draft = _fit(lessons, [rule_speakers(cases) for cases, _ in lessons])
        return _fit(lessons, [[d.entity for d in self.decide(draft, c)] for c, _ in lessons])

    def decide(self, model: Weights, cases: list[Case]) -> list[Decision]:
        history, decisions = History(), []
        for case in cases:
            weights = model[case.scene.situation]
            base = weights["bias"] + _total(weights, case.of_quote)
            chances = [sigmoid(base + _total(weights, row)) for row in history.rows(case)]
            decisions.append(_likeliest(case, chances))
            history.add(decisions[-1].entity)
        return decisions


def _total(weights: dict[str, float], features: list[str]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


def _likeliest(case: Case, chances: list[float]) -> Decision:
    if not chances:
        return Decision(case.scene, None)
    best, entities = chances.index(max(chances)), case.scene.entities
    rivals = (p for p, each in zip(chances, entities, strict=True) if each is not entities[best])
    return Decision(case.scene, best, chances[best], max(rivals, default=0.0))


def _fit(lessons: list[Lesson], decided: list[list[Entity | None]]) -> Weights:
    """A weight is a shared part plus its situation's own, so that rare situations can borrow."""
    from scipy import sparse
    from sklearn.feature_extraction.text import CountVectorizer

    rows, truths, situations = _instances(lessons, decided)
    if not rows:
        return {situation: {"bias": 0.0} for situation in SITUATIONS}
    vectorizer = CountVectorizer(analyzer=iter, dtype=float)
    shared = vectorizer.fit_transform(rows)
    own = (sparse.diags((np.array(situations) == each) * 1.0) @ shared for each in SITUATIONS)
    weights, bias = fit_logistic(sparse.hstack([shared, *own], format="csr"), truths, _C)
    common, *parts = np.reshape(weights, (1 + len(SITUATIONS), -1))
    names = vectorizer.get_feature_names_out().tolist()
    return {
        situation: {"bias": round(bias, 3)}
        | dict(zip(names, (common + part).round(3).tolist(), strict=True))
        for situation, part in zip(SITUATIONS, parts, strict=True)
    }


def _instances(
    lessons: list[Lesson], decided: list[list[Entity | None]]
) -> tuple[list[list[str]], list[bool], list[str]]:
    """The speaker's nearest mention is right. Its others are not wrong, so they are left out."""
    rows, truths, situations = [], [], []
    for (cases, answers), speakers in zip(lessons, decided, strict=True):
        for case, answer, history in zip(cases, answers, replay(speakers), strict=True):
            if answer is None:
                continue
            right = case.scene.ordinal_of(answer.aligned)
            for ordinal, row in enumerate(history.rows(case)):
                if ordinal == right or case.scene.entities[ordinal] is not answer.aligned:
                    rows.append(case.of_quote + row)
                    truths.append(ordinal == right)
                    situations.append(case.scene.situation)
    return rows, truths, situations
