"""What the network sees of each mention, and of each anaphor beside an antecedent."""

from __future__ import annotations

import numpy as np

from ...mentions.table import DESCRIPTION, SUBJECT, indirect_share, log_scale, stack
from ...mentions.trail import Trail
from .problem import UNSETTLED, Problem


def options(
    anaphors: np.ndarray, antecedents: np.ndarray
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Everything that some choices involve, once, and the place of each choice's parts in that."""
    used, places = np.unique(np.column_stack([anaphors, antecedents]), return_inverse=True)
    places = places.reshape(len(anaphors), -1)
    return used, {"anaphors": places[:, 0], "antecedents": places[:, 1:]}


def pointer_chances(scores: np.ndarray, visible: np.ndarray) -> np.ndarray:
    """The encoder's softmax over each row's visible antecedents, and "new" with a score of 0."""
    odds = np.exp(np.minimum(scores, 30)) * visible
    return odds / (1 + odds.sum(axis=1, keepdims=True))


class Features:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        table, roles = problem.table, np.array(problem.mentions.reading.roles)
        self._anaphors = np.array(problem.anaphors, int)
        self._place = np.argsort(np.array(problem.order, int))
        self._narrated_place = np.cumsum(table.quote < 0)
        subjects = np.where(roles == "subject", np.arange(len(roles)), -1)
        self._last_subject = np.maximum.accumulate(subjects)  # at each word
        narrated = (problem.group != UNSETTLED) & (table.quote < 0)
        self.trail = Trail(problem.group[narrated], table.first[narrated])
        self.of_mentions = np.hstack([table.features, _in_context(problem)])

    def inputs(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """What the network needs to resolve some of the anaphors."""
        problem = self.problem
        anaphors, present = self._anaphors[rows], problem.antecedents[rows] >= 0
        antecedents = np.where(present, problem.antecedents[rows], anaphors[:, None])
        used, places = options(anaphors, antecedents)
        return places | {
            "vectors": problem.mentions.reading.vectors[problem.table.row[used]].astype(np.float32),
            "features": self.of_mentions[used],
            "pairs": self._pairs(anaphors[:, None], antecedents, present),
            "present": present,
        }

    def _pairs(self, i: np.ndarray, j: np.ndarray, present: np.ndarray) -> np.ndarray:
        """Of each anaphor `i`, a column, and each of its antecedents `j`."""
        problem = self.problem
        table, reading = problem.table, problem.mentions.reading
        queries, keys = reading.queries[table.row[i[:, 0]]], reading.keys[table.row[j]]
        links = np.einsum("id,ikd->ik", queries, keys) / 4
        same_window = (table.window[i] == table.window[j]) & present & (j < i)
        sentences = table.sentence[i] - table.sentence[j]
        paragraphs = table.paragraph[i] - table.paragraph[j]
        both_in_turns = (problem.turn[i] >= 0) & (problem.turn[j] >= 0)
        turns = np.where(both_in_turns, problem.turn[i] - problem.turn[j], -1)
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
            pointer_chances(links, same_window),
        )

    def _topicality(self, i: np.ndarray, j: np.ndarray, fitting: np.ndarray) -> list[np.ndarray]:
        """How much the narration around the anaphor is about an antecedent's named group."""
        problem = self.problem
        groups, at = problem.group[j], problem.table.first[i]
        counts = [self.trail.count(groups, at, *reach) for reach in ((150, 0), (800, 0), (0, 150))]
        return [
            *(3 - log_scale(gap) for gap in self.trail.around(groups, at, 8000)),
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


def _in_context(problem: Problem) -> np.ndarray:
    """What the rest of the text says of each mention."""
    table, group, known = problem.table, problem.group, problem.group != UNSETTLED
    is_source = problem.source_of >= 0
    sizes = np.bincount(group[known], minlength=len(problem.genders))
    speaking = np.bincount(group[known & is_source], minlength=len(sizes))
    is_first = np.zeros(len(known), bool)
    is_first[[each.mentions[0].index for each in problem.groups]] = True
    uses = np.bincount(table.text)[table.text]
    return stack(
        problem.gender,
        known,
        known * sizes[group] / max(sizes.max(), 1),
        known * speaking[group] / max(speaking.max(), 1),
        known * log_scale(np.minimum(sizes[group], 20)),
        is_first,
        is_source,
        np.diff(table.sentence, prepend=-1) != 0,
        np.diff(table.paragraph, prepend=-1) != 0,
        log_scale(np.minimum(uses, 30)) * (table.cls == DESCRIPTION),
        indirect_share(problem.mentions),
    )
