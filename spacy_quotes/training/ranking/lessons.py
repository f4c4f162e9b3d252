"""What each of the two rankers learns from one text."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...coref.ranking.features import Features, options
from ...coref.ranking.stray_features import StrayFeatures
from ...corpora.gold import has_chains
from ...mentions.table import HE, SHE
from ..fitting import Inputs
from ..texts import Text
from .labels import UNKNOWN, Labels, right_choices

# How often a labelled mention is seen in an epoch.
_PRONOUN_REPEATS, _NEWS_REPEATS = 1.5, 3.0
_NARRATED_SHARE, _QUOTED_SHARE = 0.3, 0.06  # in a whole novel, whose labels are partial
_MOST_STRAY_REPEATS = 5


@dataclass
class Lesson:
    """One row for each choice to be made. A row's first option is "none"."""

    inputs: Inputs
    right: np.ndarray
    unjudged: np.ndarray  # options that may be right or wrong
    repeats: np.ndarray

    def __post_init__(self) -> None:
        for name in ("vectors", "pairs"):  # they take most of the memory
            self.inputs[name] = np.ascontiguousarray(self.inputs[name], np.float16)

    def sample(self, rng: np.random.Generator) -> np.ndarray:
        """The rows of one epoch. Neighbours stay together, since they share their options."""
        wanted = (self.repeats + rng.random(len(self.repeats))).astype(int)
        return np.nonzero(wanted > np.arange(wanted.max(initial=0))[:, None])[1]

    def part(self, rows: np.ndarray) -> Inputs:
        inputs = self.inputs
        used, places = options(inputs["anaphors"][rows], inputs["antecedents"][rows])
        return places | {
            **{name: inputs[name][used] for name in ("vectors", "features")},
            **{name: inputs[name][rows] for name in ("pairs", "present")},
        }


def antecedent_lesson(text: Text, features: Features, labels: Labels) -> Lesson | None:
    problem = features.problem
    anaphors, antecedents = np.array(problem.anaphors), problem.antecedents
    own, others = labels.entities[anaphors, None], labels.guessed[antecedents]
    right = (antecedents >= 0) & (own == others) & (own != UNKNOWN)
    right = np.column_stack([~right.any(axis=1) & labels.may_be_new[anaphors], right])
    if not text.is_fiction:
        repeats = np.full(len(anaphors), 1.0 if has_chains(text.gold) else _NEWS_REPEATS)
    elif has_chains(text.gold):
        repeats = np.where(np.isin(problem.table.cls[anaphors], (HE, SHE)), _PRONOUN_REPEATS, 1)
    else:
        repeats = np.where(problem.table.quote[anaphors] < 0, _NARRATED_SHARE, _QUOTED_SHARE)
    if not len(rows := np.flatnonzero(right.any(axis=1))):
        return None
    unjudged = np.pad(others[rows] == UNKNOWN, ((0, 0), (1, 0)))
    return Lesson(features.inputs(rows), right[rows], unjudged, repeats[rows])


def stray_lesson(text: Text, features: StrayFeatures, labels: Labels) -> Lesson | None:
    strays = features.strays
    owners = np.array([labels.owner(members.tolist()) for members in strays.members])
    own = owners[strays.strays, None]
    is_own = (strays.hosts >= 0) & (owners[strays.hosts] == own)
    right = right_choices(is_own, strays.named[strays.hosts])
    if not len(rows := np.flatnonzero((own[:, 0] != UNKNOWN) & (strays.hosts[:, 0] >= 0))):
        return None
    # A long stray counts for more, since more hangs on it.
    repeats = np.minimum(np.sqrt(strays.size[strays.strays[rows]]), _MOST_STRAY_REPEATS)
    repeats *= 1 if text.is_fiction else 2
    return Lesson(features.inputs(rows), right[rows], np.zeros_like(right[rows]), repeats)
