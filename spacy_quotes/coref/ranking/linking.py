"""The first pass: from each mention's likely antecedents to its chances of each chain."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .chances import NEGLIGIBLE, Chances, Network, chosen, likeliest
from .features import Features
from .problem import UNSETTLED, Problem

_BATCH = 256  # anaphors
_HABITUAL, _SCENE = 4, 2500  # speech tags, and the most words between two uses
_DISTINCT = 0.95  # how far the grammar is trusted to show that two mentions differ


class Edges(NamedTuple):
    """The likely links, in the order of the anaphors."""

    anaphors: np.ndarray
    antecedents: np.ndarray
    chances: np.ndarray


class Links:
    """Follows the links softly, so that doubt about one pronoun reaches those that point to it."""

    def __init__(self, features: Features, network: Network) -> None:
        self.features = features
        self.problem = problem = features.problem
        self.chances: list[Chances] = [{} if n == UNSETTLED else {n: 1.0} for n in problem.settled]
        self.introductions: dict[int, Chances] = {}  # the chains that each name might continue
        self.leanings: dict[int, Chances] = {}  # the chances, but for the rule on epithets
        self.epithets = _epithets(problem)
        self._genders: dict[int, float] = dict(enumerate(problem.genders.tolist()))
        for group in problem.groups:
            for mention in group.mentions:
                if doubt := mention.name and group.doubt.get(mention.name):
                    self.chances[mention.index] = {problem.settled[mention.index]: 1 - doubt}

        news, self.edges = _rank(features, network)
        antecedents = defaultdict(list)
        for anaphor, *link in zip(*(column.tolist() for column in self.edges), strict=True):
            antecedents[anaphor].append(link)
        genders = problem.gender.tolist()
        for index, new in zip(problem.anaphors, news, strict=True):
            self._link(index, genders[index], new, antecedents[index])

    def _link(self, index: int, gender: float, new: float, antecedents: list[list]) -> None:
        problem = self.problem
        chances = {problem.chain_from(index): new + 1e-9}
        for antecedent, chance in antecedents:
            for chain, share in self.chances[antecedent].items():
                chances[chain] = chances.get(chain, 0) + chance * share
        for chain in chances if gender else ():
            if (clash := -gender * self._genders.get(chain, 0)) > 0:
                chances[chain] *= 1 - clash**2
        if (other := problem.distinct.get(index)) is not None:
            for chain, share in self.chances[other].items():
                chances[chain] = chances.get(chain, 0) * (1 - share * _DISTINCT)
        if problem.settled[index] != UNSETTLED:
            self.introductions[problem.settled[index]] = chances
            return
        self.chances[index] = self.leanings[index] = likeliest(chances)
        if index in self.epithets:
            self.chances[index] = {problem.chain_from(self.epithets[index]): 1.0}
        chain = chosen(self.chances[index])
        if problem.mentions.all[index].gender and not self._genders.get(chain):
            self._genders[chain] = gender


def _rank(features: Features, network: Network) -> tuple[list[float], Edges]:
    """The chance that each anaphor is new, and the links that are worth following."""
    problem, count = features.problem, len(features.problem.anaphors)
    chances = np.empty((count, 1 + problem.antecedents.shape[1]), np.float32)
    for start in range(0, count, _BATCH):
        rows = np.arange(start, min(start + _BATCH, count))
        chances[rows] = network(features.inputs(rows))
    row, column = np.nonzero(chances[:, 1:] > NEGLIGIBLE)
    anaphors = np.array(problem.anaphors, int)[row]
    edges = Edges(anaphors, problem.antecedents[row, column], chances[row, column + 1])
    return chances[:, 0].tolist(), edges


def _epithets(problem: Problem) -> dict[int, int]:
    """For each use of a description that tags speech again and again, its first use.

    "The stranger" then works as a name: its uses stay together, whoever they turn out to be.
    """
    table, runs = problem.table, defaultdict[int, list[list[int]]](list)
    for mention in problem.mentions.all:
        is_open = mention.form == "description" and problem.settled[mention.index] == UNSETTLED
        if not is_open or mention.plural or not mention.text.lower().startswith("the "):
            continue
        is_proper = problem.mentions.reading.form(mention.head)[0].isupper()
        if is_proper or mention.quote is None:
            own = runs[table.text[mention.index]]
            if not own or (not is_proper and mention.first - table.first[own[-1][-1]] > _SCENE):
                own.append([])
            own[-1].append(mention.index)
    long = (run for own in runs.values() for run in own if len(run) >= _HABITUAL)
    habitual = (run for run in long if (problem.source_of[run] >= 0).sum() >= _HABITUAL)
    return {index: run[0] for run in habitual for index in run}
