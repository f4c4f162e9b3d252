"""What each of the two rankers learns from one text."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...coref.ranking.features import Features
from ...coref.ranking.linking import Links
from ...coref.ranking.problem import UNSETTLED, Problem
from ...coref.ranking.strays import Strays
from ...corpora.gold import CHAINS, has_all
from ...mentions.table import HE, SHE
from ..fitting import Inputs
from ..texts import Text
from .labels import UNKNOWN, Labels

_NEWS_REPEATS = 3
_NARRATED_SHARE, _QUOTED_SHARE = 0.6, 0.06  # of a novel's labelled mentions, in each epoch


class Lesson(Protocol):
    text: Text

    def sample(self, rng: np.random.Generator) -> np.ndarray:
        """The rows to train on in one epoch."""

    def inputs(self, rows: np.ndarray) -> Inputs: ...

    def answers(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which choices are right, and which cannot be judged. The first choice is "none"."""


@dataclass
class AntecedentLesson:
    text: Text
    problem: Problem
    labels: Labels
    guessed: np.ndarray  # the labels and, after the first round, a guess where there is none

    def __post_init__(self) -> None:
        self._features = Features(self.problem)

    def sample(self, rng: np.random.Generator) -> np.ndarray:
        rows = np.flatnonzero(self.answers(np.arange(len(self.problem.anaphors)))[0].any(axis=1))
        if has_all(self.text.gold, CHAINS):
            third_person = np.isin(
                self.problem.table.cls[np.array(self.problem.anaphors)[rows]], (HE, SHE)
            )
            return rng.permutation(np.repeat(rows, 1 + third_person))
        if not self.text.is_fiction:
            return rng.permutation(np.repeat(rows, _NEWS_REPEATS))
        narrated = self.problem.table.quote[np.array(self.problem.anaphors)[rows]] < 0
        return rng.permutation(
            rows[rng.random(len(rows)) < np.where(narrated, _NARRATED_SHARE, _QUOTED_SHARE)]
        )

    def inputs(self, rows: np.ndarray) -> Inputs:
        return self._features.inputs(rows)

    def answers(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        anaphors, antecedents = (
            [self.problem.anaphors[n] for n in rows],
            self.problem.antecedents[rows],
        )
        own, others = self.labels.entities[anaphors, None], self.guessed[antecedents]
        right = (antecedents >= 0) & (own == others) & (own != UNKNOWN)
        new = ~right.any(axis=1) & self.labels.may_be_new[anaphors]
        return np.column_stack([new, right]), np.pad(others == UNKNOWN, ((0, 0), (1, 0)))

    def owner(self, chain: list[int]) -> int:
        """Whose chain it is, going by its names if it has any."""
        known = [n for n in chain if self.labels.entities[n] != UNKNOWN]
        names = [n for n in known if self.problem.settled[n] != UNSETTLED]
        votes = Counter(self.labels.entities[names or known].tolist())
        return votes.most_common(1)[0][0] if votes else UNKNOWN

    def guess(self, chains: list[list[int]]) -> None:
        unused = self.guessed.max() + 1
        for number, chain in enumerate(chains):
            owner, unknown = self.owner(chain), [n for n in chain if self.guessed[n] == UNKNOWN]
            self.guessed[unknown] = unused + number if owner == UNKNOWN else owner


class StrayLesson:
    def __init__(self, lesson: AntecedentLesson, links: Links) -> None:
        self.text, self.links, self.strays = lesson.text, links, Strays(links)
        strays = self.strays
        owners = np.array([lesson.owner(members.tolist()) for members in strays.members])
        own = owners[strays.strays, None]
        right = (strays.hosts >= 0) & (owners[strays.hosts] == own) & (own != UNKNOWN)
        named = right & strays.named[strays.hosts]
        right = np.where(named.any(axis=1, keepdims=True), named, right)
        self._right = np.column_stack([~right.any(axis=1), right])
        self._rows = np.flatnonzero((own[:, 0] != UNKNOWN) & (strays.hosts[:, 0] >= 0))
        self._inputs = strays.inputs(self._rows) if len(self._rows) else {}

    def sample(self, rng: np.random.Generator) -> np.ndarray:
        """A long stray counts for more, since more hangs on it."""
        sizes = self.strays.size[self.strays.strays[self._rows]]
        repeats = np.minimum(np.sqrt(sizes), 5) * (1 if self.text.is_fiction else 2)
        return rng.permutation(np.repeat(np.arange(len(sizes)), repeats.astype(int)))

    def inputs(self, rows: np.ndarray) -> Inputs:
        chains = np.column_stack(
            [self._inputs["anaphors"][rows], self._inputs["antecedents"][rows]]
        )
        used, local = np.unique(chains, return_inverse=True)
        local = local.reshape(chains.shape)
        return {
            **{name: self._inputs[name][used] for name in ("vectors", "features")},
            "anaphors": local[:, 0],
            "antecedents": local[:, 1:],
            **{name: self._inputs[name][rows] for name in ("pairs", "present")},
        }

    def answers(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        right = self._right[self._rows[rows]]
        return right, np.zeros_like(right)
