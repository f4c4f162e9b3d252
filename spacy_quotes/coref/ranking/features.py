"""What the network sees of each mention, and of each anaphor beside an antecedent."""

from __future__ import annotations

import numpy as np

from ...mentions.table import (
    DESCRIPTION,
    SUBJECT,
    indirect_share,
    log_scale,
    stack,
)
from ...mentions.trail import Trail
from .problem import UNSETTLED, Problem


class Features:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        table, mentions, known = problem.table, problem.mentions, problem.group != UNSETTLED
        self._place = np.argsort(np.array(problem.order, int))
        self._narrated_place = np.cumsum(table.quote < 0)
        sizes = np.bincount(problem.group[known], minlength=len(problem.genders))
        speaking = np.bincount(
            problem.group[known & (problem.source_of >= 0)], minlength=len(sizes)
        )
        is_first = np.zeros(len(known), bool)
        is_first[[group.mentions[0].index for group in problem.groups]] = True
        roles = np.array(mentions.reading.roles)
        self._last_subject = np.maximum.accumulate(
            np.where(roles == "subject", np.arange(len(roles)), -1)
        )
        narrated = known & (table.quote < 0)
        self._trail = Trail(problem.group[narrated], table.first[narrated])
        new_sentence = np.diff(table.sentence, prepend=-1) != 0
        self.of_mentions = np.concatenate(
            [
                table.features,
                stack(
                    problem.gender,
                    known,
                    known * sizes[problem.group] / max(sizes.max(), 1),
                    known * speaking[problem.group] / max(speaking.max(), 1),
                    known * log_scale(np.minimum(sizes[problem.group], 20)),
                    is_first,
                    problem.source_of >= 0,
                    new_sentence,
                    np.diff(table.paragraph, prepend=-1) != 0,
                    log_scale(np.minimum(np.bincount(table.text)[table.text], 30))
                    * (table.cls == DESCRIPTION),
                    np.full(len(known), indirect_share(mentions)),
                ),
            ],
            axis=1,
        )

    def inputs(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """What the network needs to resolve some of the anaphors."""
        problem = self.problem
        anaphors, antecedents = (
            np.array([problem.anaphors[n] for n in rows]),
            problem.antecedents[rows],
        )
        present = antecedents >= 0
        antecedents = np.where(present, antecedents, anaphors[:, None])
        used, local = np.unique(np.column_stack([anaphors, antecedents]), return_inverse=True)
        local = local.reshape(len(rows), -1)
        return {
            "vectors": problem.mentions.reading.vectors[problem.table.row[used]].astype(np.float32),
            "features": self.of_mentions[used],
            "anaphors": local[:, 0],
            "antecedents": local[:, 1:],
            "pairs": self._pairs(anaphors[:, None], antecedents, present),
            "present": present,
        }

    def _pairs(self, i: np.ndarray, j: np.ndarray, present: np.ndarray) -> np.ndarray:
        problem = self.problem
        table, reading = problem.table, problem.mentions.reading
        links = (
            np.einsum("id,ikd->ik", reading.queries[table.row[i[:, 0]]], reading.keys[table.row[j]])
            / 4
        )
        same_window = (table.window[i] == table.window[j]) & present & (j < i)
        odds = np.exp(np.minimum(links, 30)) * same_window
        sentences, paragraphs = (
            table.sentence[i] - table.sentence[j],
            table.paragraph[i] - table.paragraph[j],
        )
        turns = np.where(
            (problem.turn[i] >= 0) & (problem.turn[j] >= 0), problem.turn[i] - problem.turn[j], -9
        )
        distance = self._place[i] - self._place[j]
        agreement = problem.gender[i] * problem.gender[j]
        fitting = (
            present
            & (agreement > -0.3)
            & (table.plural[i] == table.plural[j])
            & (table.person[i] == table.person[j])
        )
        fitting &= (table.quote[i] >= 0) | (table.quote[j] < 0)
        last_subject = self._last_subject[table.head[i] - 1]
        nearer = distance[:, None, :] < distance[:, :, None]

        def count_nearer(which: np.ndarray) -> np.ndarray:
            return np.einsum("ijk,ik->ij", nearer, which, dtype=np.uint8, casting="unsafe")

        return stack(
            log_scale(distance),
            log_scale(self._narrated_place[i] - self._narrated_place[j]),
            log_scale(table.first[i] - table.stop[j]),
            log_scale(sentences),
            log_scale(paragraphs),
            sentences == 0,
            sentences == 1,
            paragraphs == 0,
            paragraphs == 1,
            paragraphs == 2,
            *(turns == n for n in range(4)),
            (table.quote[i] == table.quote[j]) & (table.quote[i] >= 0),
            table.stop[j] + 1 == table.first[i],
            (table.stop[j] == table.first[i]) & (table.role[j] != SUBJECT),
            table.head_word[i] == table.head_word[j],
            table.text[i] == table.text[j],
            table.role[i] == table.role[j],
            table.plural[i] == table.plural[j],
            table.person[i] == table.person[j],
            agreement,
            fitting,
            log_scale(count_nearer(fitting)),
            log_scale(count_nearer(fitting & (table.role[j] == SUBJECT))),
            log_scale(count_nearer(fitting & (problem.source_of[j] >= 0))),
            self._has_role(i[:, 0], j),
            *self._topicality(i, j, fitting),
            last_subject == table.head[j],
            (last_subject == table.head[j]) & (table.role[i] != SUBJECT),
            same_window,
            np.tanh(links / 4),
            odds / (1 + odds.sum(axis=1, keepdims=True)),
        )

    def _topicality(self, i: np.ndarray, j: np.ndarray, fitting: np.ndarray) -> list[np.ndarray]:
        """How much the narration around the anaphor is about an antecedent's named group."""
        problem = self.problem
        groups, at = problem.group[j], problem.table.first[i]
        counts = [self._trail.count(groups, at, *reach) for reach in ((150, 0), (800, 0), (0, 150))]
        return [
            *(3 - log_scale(gap) for gap in self._trail.around(groups, at, 8000)),
            *(count / (1 + (count * fitting).max(axis=1, keepdims=True)) for count in counts),
        ]

    def _has_role(self, anaphors: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
        """Whether a description's head is among an antecedent's titles: "the senator"."""
        problem = self.problem
        found = np.zeros(antecedents.shape, bool)
        for row, index in enumerate(anaphors.tolist()):
            if (mention := problem.mentions.all[index]).form == "description":
                groups = problem.group[antecedents[row]].tolist()
                found[row] = [
                    g != UNSETTLED and mention.head_word in problem.roles[g] for g in groups
                ]
        return found
