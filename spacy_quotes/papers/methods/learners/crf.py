"""The conditional random field, which labels all of a text's quotes together.

A label is the speaker's ordinal among the candidates, or NO_SPEAKER if it is not among them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from ....attribution.method import Answer, Weights
from ....candidates.entities import Entity
from .decisions import Decision
from .features import Case
from .history import replay, rule_speakers
from .lattice import best_path, marginals
from .learner import Learner, Lesson

NO_SPEAKER = "none"
_SETTINGS = {"c1": 1.0, "c2": 1.0, "max_iterations": 40, "all_possible_transitions": True}


class CrfMethod(Learner):
    """With `abstains` it is the paper's, whose "no speaker" comes in runs (section 7.1)."""

    file = "crf.json"

    def __init__(self, *, abstains: bool = False) -> None:
        self.abstains = abstains

    def train(self, lessons: list[Lesson]) -> Weights:
        from sklearn_crfsuite import CRF

        runs = [run for lesson in lessons for run in _answered_runs(*lesson)]
        # A blank example of every label, since CRFsuite learns nothing against one it never saw.
        runs += [([[]], [label]) for label in _labels(c for cases, _ in lessons for c in cases)]
        crf = CRF(**_SETTINGS).fit([items for items, _ in runs], [labels for _, labels in runs])
        return {"states": _nest(crf.state_features_), "moves": _nest(crf.transition_features_)}

    def decide(self, model: Weights, cases: list[Case]) -> list[Decision]:
        if not cases:
            return []
        labels = _labels(cases)
        moves = np.array([[model["moves"].get(a, {}).get(b, 0.0) for b in labels] for a in labels])
        scores = np.array([_scores(model["states"], item, labels) for item in _items(cases)])
        counts = np.array([len(case.of_candidates) for case in cases])
        scores[:, :-1][np.arange(len(labels) - 1) >= counts[:, None]] = -np.inf
        chances = marginals(scores, moves)
        if not self.abstains:
            scores[counts > 0, -1] = -np.inf
        return list(map(_decision, cases, best_path(scores, moves), chances.tolist()))


def _labels(cases: Iterable[Case]) -> list[str]:
    most = max((len(case.of_candidates) for case in cases), default=0)
    return [*map(str, range(most)), NO_SPEAKER]


def _items(cases: list[Case]) -> Iterator[list[str]]:
    """Features are fixed before decoding starts, so earlier decisions come from the rules."""
    for case, history in zip(cases, replay(rule_speakers(cases)), strict=True):
        rows = enumerate(history.rows(case))
        yield case.of_quote + [f"{ordinal} {feature}" for ordinal, row in rows for feature in row]


def _answered_runs(
    cases: list[Case], answers: list[Answer | None]
) -> Iterator[tuple[list[list[str]], list[str]]]:
    steps = zip(_items(cases), map(_label, cases, answers), strict=True)
    for answered, run in groupby(steps, key=lambda step: bool(step[1])):
        if answered:
            items, labels = zip(*run, strict=True)
            yield list(items), list(labels)


def _label(case: Case, answer: Answer | None) -> str:
    if answer is None:
        return ""
    ordinal = case.scene.ordinal_of(answer.aligned)
    return NO_SPEAKER if ordinal is None else str(ordinal)


def _nest(weights: dict[tuple[str, str], float]) -> dict[str, dict[str, float]]:
    nested: dict[str, dict[str, float]] = {}
    for (outer, label), weight in sorted(weights.items()):
        if rounded := round(weight, 2):
            nested.setdefault(outer, {})[label] = rounded
    return nested


def _scores(states: Weights, item: list[str], labels: list[str]) -> list[float]:
    totals: dict[str, float] = defaultdict(float)
    for weights in filter(None, map(states.get, item)):
        for label, weight in weights.items():
            totals[label] += weight
    return [totals[label] for label in labels]


def _decision(case: Case, ordinal: int, chances: list[float]) -> Decision:
    entities = case.scene.entities
    if ordinal >= len(entities):
        return Decision(case.scene, None)
    totals: dict[Entity, float] = defaultdict(float)
    for entity, chance in zip(entities, chances, strict=False):
        totals[entity] += chance
    own = totals.pop(entities[ordinal])
    return Decision(case.scene, ordinal, own, max(totals.values(), default=0.0))
