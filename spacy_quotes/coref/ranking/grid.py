"""What the third network sees: a run of mentions, beside each person who is likely to be in it."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...mentions.table import DESCRIPTION, HE, NAME, SHE, SUBJECT, I, log_scale, stack
from .chances import KEPT, Chances, chosen
from .features import pointer_chances
from .linking import Edges, Links
from .problem import UNSETTLED

PEOPLE = 10  # weighed in a run
NO_ONE = -2  # pads a run's people
_RUN, _MARGIN = 80, 16  # mentions decided at a time, and those read on either side
_NEIGHBOURS = np.array([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
_NAMED_BONUS = 1.5  # in mentions, when the people are picked


class Grid:
    """Has a row for each mention of one person in the third person."""

    def __init__(self, links: Links, chances: list[Chances]) -> None:
        self.links, self.chances = links, chances
        problem, table = links.problem, links.problem.table
        is_third = (table.cls <= DESCRIPTION) | (table.cls == HE) | (table.cls == SHE)
        self.rows = np.flatnonzero(is_third & (table.person > table.plural))
        is_open = problem.group == UNSETTLED
        is_open[list(links.epithets)] = False
        self.is_open = is_open[self.rows]
        self.chain = np.array(list(map(chosen, chances)))
        self.named = np.arange(problem.chain_from(len(chances))) < len(problem.groups)
        self._adopted, self._linked = (self._columns(each) for each in (chances, links.chances))
        self._of_chains, self._genders = self._describe_chains()

        row_of = np.full(len(chances), -1)
        row_of[self.rows] = np.arange(len(self.rows))
        later, earlier = row_of[links.edges.anaphors], row_of[links.edges.antecedents]
        order = np.argsort(later)
        self._edges = Edges(later[order], earlier[order], links.edges.chances[order])

    def _columns(self, chances: list[Chances]) -> tuple[np.ndarray, np.ndarray]:
        """Each row's chains and their chances, padded."""
        chains, shares = [-1] * (KEPT * len(self.rows)), [0.0] * (KEPT * len(self.rows))
        for at, index in zip(range(0, len(chains), KEPT), self.rows.tolist(), strict=True):
            own = chances[index]
            chains[at : at + len(own)], shares[at : at + len(own)] = own, own.values()
        return np.array(chains).reshape(-1, KEPT), np.array(shares, np.float32).reshape(-1, KEPT)

    def _describe_chains(self) -> tuple[np.ndarray, np.ndarray]:
        problem, table = self.links.problem, self.links.problem.table

        def total(of_mentions: np.ndarray) -> np.ndarray:
            return np.bincount(self.chain, of_mentions, len(self.named))

        genders = np.tanh(total(problem.gender))
        genders[: len(problem.genders)] = problem.genders
        is_name, narrated = table.cls == NAME, table.quote < 0
        names = total(is_name)
        of_names = (narrated, table.role == SUBJECT, table.person, table.gender**2 == 1)
        features = stack(
            self.named,
            log_scale(np.minimum(total(table.cls >= 0), 60)),
            log_scale(np.minimum(names, 30)),
            names / max(names.max(), 1),
            np.abs(genders),
            total((table.cls == I) & narrated) > 0,
            *(total(is_name * sign) / (names + 0.5) for sign in of_names),
        )
        return features, genders

    def runs(self) -> Iterator[tuple[slice, range]]:
        """The rows to read together, and those among them to decide."""
        start, count = 0, len(self.rows)
        while start < count:
            stop = count if count - start <= _RUN + _MARGIN else start + _RUN
            if self.is_open[start:stop].any():
                yield slice(max(start - _MARGIN, 0), min(stop + _MARGIN, count)), range(start, stop)
            start = stop

    def people(self, run: slice) -> np.ndarray:
        """The chains that have the most of a run's mentions."""
        options, chances = (each[run].ravel() for each in self._adopted)
        chains, local = np.unique(options, return_inverse=True)
        shares = np.bincount(local, chances)
        shares += _NAMED_BONUS * self.named[chains] * np.minimum(shares, 1)
        best = np.argsort(-shares, kind="stable")[:PEOPLE]
        people = np.full(PEOPLE, NO_ONE)
        people[: len(best)] = np.where(shares[best] > 0, chains[best], NO_ONE)
        return people

    def inputs(self, run: slice, people: np.ndarray) -> dict[str, np.ndarray]:
        problem, rows = self.links.problem, self.rows[run]
        count, is_open, links = len(rows), self.is_open[run], self._links_within(run)
        # The chance that a row's way back to a name leads through another row.
        paths = np.linalg.inv(np.eye(count, dtype=np.float32) - links * is_open * is_open[:, None])
        pointers = self._pointers(rows)
        neighbours = np.arange(count)[:, None] + _NEIGHBOURS
        # 1 where a rule has settled a row as that person, and -1 where it cannot be them.
        settled = np.where(self.chain[rows, None] == people, 1, -1) * ~is_open[:, None]
        settled[:, people == NO_ONE] = -1
        return {
            "vectors": problem.mentions.reading.vectors[problem.table.row[rows]].astype(np.float32),
            "features": self.links.features.of_mentions[rows],
            "cells": self._cells(run, people),
            "pairs": self._pairs(rows, neighbours, [*pointers, links, paths]),
            "neighbours": neighbours.clip(0, count - 1),
            "flows": self._flows(rows, links, pointers[1], paths),
            "settled": settled.astype(np.float32),
        }

    def _links_within(self, run: slice) -> np.ndarray:
        """The first pass's chance that each row has each other as its antecedent."""
        own = slice(*np.searchsorted(self._edges.anaphors, [run.start, run.stop]))
        anaphors, antecedents, chances = (column[own] for column in self._edges)
        inside = (antecedents >= run.start) & (antecedents < run.stop)
        links = np.zeros((run.stop - run.start,) * 2, np.float32)
        links[anaphors[inside] - run.start, antecedents[inside] - run.start] = chances[inside]
        return links

    def _pointers(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The encoder's score and chance that each row points to each earlier one."""
        table, reading = self.links.problem.table, self.links.problem.mentions.reading
        scores = reading.queries[table.row[rows]] @ reading.keys[table.row[rows]].T / 4
        visible = (table.window[rows, None] == table.window[rows]) & (rows[:, None] > rows)
        return np.tanh(scores / 4) * visible, pointer_chances(scores, visible)

    def _cells(self, run: slice, people: np.ndarray) -> np.ndarray:
        problem, rows, chains = self.links.problem, self.rows[run], np.maximum(people, 0)
        adopted, linked = (
            (chances[run, None] @ (options[run, :, None] == people))[:, 0]
            for options, chances in (self._adopted, self._linked)
        )
        gaps = self.links.features.trail.around(chains[None], problem.table.first[rows, None], 8000)
        return stack(
            adopted,
            linked,
            problem.group[rows, None] == people,
            problem.gender[rows, None] * self._genders[chains],
            *(3 - log_scale(gap) for gap in gaps),
            *self._of_chains[chains].T,
        )

    def _pairs(
        self, rows: np.ndarray, neighbours: np.ndarray, ties: list[np.ndarray]
    ) -> np.ndarray:
        """Of each row and its neighbours. The first feature is 0 where there is no neighbour."""
        problem, table = self.links.problem, self.links.problem.table
        own, other = np.arange(len(rows))[:, None], neighbours.clip(0, len(rows) - 1)
        later, earlier, i, j = (
            np.maximum(own, other),
            np.minimum(own, other),
            rows[own],
            rows[other],
        )
        turns = np.where(
            np.minimum(problem.turn[i], problem.turn[j]) >= 0,
            np.abs(problem.turn[i] - problem.turn[j]),
            -1,
        )
        columns = table.window, table.sentence, table.paragraph, table.quote, table.head_word
        return stack(
            neighbours == other,
            *(tie[later, earlier] for tie in ties),
            *(column[i] == column[j] for column in columns),
            *(turns == n for n in range(3)),
            log_scale(table.first[i] - table.first[j]),
            problem.gender[i] * problem.gender[j],
        )

    def _flows(
        self, rows: np.ndarray, links: np.ndarray, pointers: np.ndarray, paths: np.ndarray
    ) -> np.ndarray:
        """How much each row hears of each other: by link, pointer, wording and path."""
        table = self.links.problem.table
        heads = table.head_word[rows]
        alike = (heads[:, None] == heads) & (table.cls[rows] == DESCRIPTION)
        np.fill_diagonal(alike, False)
        dense = alike, paths, paths.T
        pooled = (each / np.sqrt(1e-3 + each.sum(axis=1, keepdims=True)) for each in dense)
        return np.array([links, links.T, pointers, pointers.T, *pooled], np.float32)
