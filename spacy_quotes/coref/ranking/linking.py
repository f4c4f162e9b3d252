"""Turns the network's antecedents into each mention's chances of belonging to each chain."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from .features import Features
from .problem import UNSETTLED, Problem

Network = Callable[[dict[str, np.ndarray]], np.ndarray]
Chances = dict[int, float]  # of each chain, the likeliest first

_BATCH = 256  # anaphors
_NEGLIGIBLE = 0.015
_HABITUAL, _SCENE = 4, 2500  # speech tags, and the most words between two uses
_DISTINCT = 0.95  # how far the grammar is trusted to show that two mentions differ
_KEPT = 4  # chains that a mention may belong to


class Links:
    """Follows the links softly, so that doubt about one pronoun reaches those that point to it.

    Settled chains keep their numbers. A new chain is numbered after the mention that starts it.
    """

    def __init__(self, features: Features, network: Network) -> None:
        self.features = features
        self.problem = problem = features.problem
        self.genders: dict[int, float] = dict(enumerate(problem.genders.tolist()))
        self.chances: list[Chances] = [{} if n == UNSETTLED else {n: 1.0} for n in problem.settled]
        self.introductions: dict[int, Chances] = {}  # the chains that each name might continue
        self.leanings: dict[int, Chances] = {}  # the chances, but for the rule on epithets
        self.edges: list[tuple[int, int, float]] = []
        self._epithets = _epithets(problem)
        for group in problem.groups:
            for mention in group.mentions:
                if doubt := mention.name and group.doubt.get(mention.name):
                    self.chances[mention.index] = {problem.settled[mention.index]: 1 - doubt}
        for index, new, antecedents in _rankings(problem, self.features, network):
            self._link(index, new, antecedents)
            self.edges += [(index, *each) for each in antecedents]

    def _link(self, index: int, new: float, antecedents: list[tuple[int, float]]) -> None:
        problem = self.problem
        mention, gender = problem.mentions.all[index], float(problem.gender[index])
        own = len(problem.genders) + index
        chances = {own: new + 1e-9}
        for antecedent, chance in antecedents:
            for chain, share in self.chances[antecedent].items():
                clash = max(-gender * self.genders.get(chain, 0), 0) ** 2
                chances[chain] = chances.get(chain, 0) + chance * share * (1 - clash)
        if (other := problem.distinct.get(index)) is not None:
            for chain, share in self.chances[other].items():
                chances[chain] = chances.get(chain, 0) * (1 - share * _DISTINCT)
        if problem.settled[index] != UNSETTLED:
            self.introductions[problem.settled[index]] = chances
            return
        self.chances[index] = self.leanings[index] = likeliest(chances)
        if index in self._epithets:
            self.chances[index] = {len(problem.genders) + self._epithets[index]: 1.0}
        chain = next(iter(self.chances[index]))
        if mention.gender and not self.genders.get(chain):
            self.genders[chain] = gender


def _epithets(problem: Problem) -> dict[int, int]:
    """For each use of a description that tags speech again and again, its first use.

    "The stranger" then works as a name: its uses stay together, whoever they turn out to be.
    """
    runs: dict[int, list[list[int]]] = defaultdict(list)
    for mention in problem.mentions.all:
        if (
            mention.form == "description"
            and mention.definite
            and problem.settled[mention.index] == UNSETTLED
        ):
            is_proper = problem.mentions.reading.form(mention.head)[0].isupper()
            is_possessed = not mention.text.lower().startswith("the ")
            if not (mention.plural or is_possessed) and (is_proper or mention.quote is None):
                own = runs[problem.table.text[mention.index]]
                if not own or (
                    not is_proper and mention.first - problem.table.first[own[-1][-1]] > _SCENE
                ):
                    own.append([])
                own[-1].append(mention.index)
    habitual = (
        run
        for own in runs.values()
        for run in own
        if (problem.source_of[run] >= 0).sum() >= _HABITUAL
    )
    return {index: run[0] for run in habitual for index in run}


def likeliest(chances: Chances) -> Chances:
    """They sum to 1 again, or a long run of pronouns would lose a little at every link."""
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_KEPT]
    best = [n for n in best if chances[n] >= _NEGLIGIBLE * chances[best[0]]]
    total = sum(chances[n] for n in best)
    return {n: chances[n] / total for n in best}


def _rankings(
    problem: Problem, features: Features, network: Network
) -> Iterator[tuple[int, float, list[tuple[int, float]]]]:
    """Each anaphor, the chance that it is new, and its likely antecedents."""
    for start in range(0, len(problem.anaphors), _BATCH):
        rows = np.arange(start, min(start + _BATCH, len(problem.anaphors)))
        chances = network(features.inputs(rows))
        likely: list[list[tuple[int, float]]] = [[] for _ in rows]
        row, column = np.nonzero(chances[:, 1:] > _NEGLIGIBLE)
        antecedents, own = problem.antecedents[rows[row], column], chances[row, column + 1]
        for n, antecedent, chance in zip(
            row.tolist(), antecedents.tolist(), own.tolist(), strict=True
        ):
            likely[n].append((antecedent, chance))
        yield from zip(
            problem.anaphors[start : start + _BATCH], chances[:, 0].tolist(), likely, strict=True
        )
