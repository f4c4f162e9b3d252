"""What the two learners have in common."""

from __future__ import annotations

from itertools import count

from ....attribution.method import Answer, Choice, Fittable, Labelled, Weights
from ....candidates.finder import Candidates
from .decisions import Decision, calibrate, confidence, explained, signs
from .features import Case, describe

# A text's quotes, and the answer to each where it is known.
Lesson = tuple[list[Case], list[Answer | None]]

_LONGEST_RUN = 50  # of quotes held out together


class Learner(Fittable):
    def train(self, lessons: list[Lesson]) -> Weights:
        raise NotImplementedError

    def decide(self, model: Weights, cases: list[Case]) -> list[Decision]:
        raise NotImplementedError

    def choose(self, candidates: Candidates) -> list[Choice]:
        weights = self.weights(candidates)
        model, calibration = weights["model"], weights["calibration"]
        return [
            Choice(decision.entity, confidence(calibration, signs(decision, evidence)), evidence)
            if decision.entity
            else Choice(None, evidence=evidence)
            for decision, evidence in explained(self.decide(model, describe(candidates)))
        ]

    def learn(self, documents: list[Labelled]) -> Weights:
        lessons = [(describe(candidates), answers) for candidates, answers in documents]
        return {"model": self.train(lessons), "calibration": self._calibration(lessons)}

    def _calibration(self, lessons: list[Lesson]) -> Weights:
        """From the decisions of a model that was trained without those quotes' answers."""
        taught = _hold_out(lessons)
        model, rows, right = self.train(taught), [], []
        for (cases, answers), (_, seen) in zip(lessons, taught, strict=True):
            decided = explained(self.decide(model, cases))
            for (decision, evidence), answer, was_seen in zip(decided, answers, seen, strict=True):
                if answer and not was_seen and decision.entity:
                    rows.append(signs(decision, evidence))
                    right.append(decision.entity is answer.speaker)
        return calibrate(rows, right)


def _hold_out(lessons: list[Lesson]) -> list[Lesson]:
    """Hides every third run of answers, which works for one long text as for many short ones."""
    total = sum(answer is not None for _, answers in lessons for answer in answers)
    run, numbers = min(total // 12 + 1, _LONGEST_RUN), count()
    return [
        (cases, [each if each and next(numbers) // run % 3 < 2 else None for each in answers])
        for cases, answers in lessons
    ]
