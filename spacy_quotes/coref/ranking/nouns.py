"""Who stands beside the other uses of a description's noun.

After "the board said in a statement", "the statement" is the board's.
"""

from __future__ import annotations

import numpy as np

from ...features import log_scale
from ...mentions.table import DESCRIPTION, SUBJECT
from ...mentions.trail import Trail
from .anaphora import Anaphora

_FARTHEST = 2000  # words
_STEM = 6  # letters, so that "report" is found in "reported"


class NounUses:
    def __init__(self, anaphora: Anaphora, group: np.ndarray) -> None:
        """`group` has the likely group of each mention, pronouns too."""
        self._table = table = anaphora.table
        self._groups, reading = len(anaphora.groups), anaphora.mentions.reading
        stems = [form[:_STEM].lower() for form in reading.words.forms]
        heads = table.head[table.cls == DESCRIPTION].tolist()
        numbers = {stem: n for n, stem in enumerate(dict.fromkeys(stems[n] for n in heads))}
        self._noun = np.array([numbers.get(stem, -1) for stem in stems])
        uses, sentence_of = np.flatnonzero(self._noun >= 0), np.array(reading.sentences)

        known = np.flatnonzero(group >= 0)
        is_source, is_subject = anaphora.is_source[known], table.role[known] == SUBJECT
        # A sentence is about its source, or else its first subject, or else its first mention.
        ranked = known[np.lexsort((known, ~is_subject, ~is_source))]
        sentences, best = np.unique(table.sentence[ranked], return_index=True)
        topic = np.full(sentence_of[-1] + 1, -1)
        topic[sentences] = group[ranked[best]]
        owners = {"topic": topic[sentence_of[uses]]}
        padded, places = np.append(known, -1), np.searchsorted(table.first[known], uses)
        for side, near in (("after", padded[places - 1]), ("before", padded[places])):
            is_beside = (near >= 0) & (table.sentence[near] == sentence_of[uses])
            owners[side] = np.where(is_beside, group[near], -1)
        self._trails = {
            name: Trail((self._noun[uses] * self._groups + owner)[owner >= 0], uses[owner >= 0])
            for name, owner in owners.items()
        }

    def features(self, run: np.ndarray, people: np.ndarray) -> dict[str, np.ndarray]:
        rows = np.flatnonzero(self._table.cls[run] == DESCRIPTION)
        head, columns = self._table.head[run[rows], None], dict[str, np.ndarray]()
        keys = self._noun[head] * self._groups + people
        for name, trail in self._trails.items():
            back, _ = trail.around(keys, head, _FARTHEST)
            last = back.min(axis=1, keepdims=True, initial=_FARTHEST - 1)
            own = np.zeros((3, len(run), len(people)), np.float32)
            own[0, rows] = log_scale(np.array(_FARTHEST)) - log_scale(back)
            own[1, rows] = back == last
            own[2, rows] = log_scale(trail.count(keys, head, _FARTHEST, 0))
            columns |= {
                f"noun_{name}_{n}": a for n, a in zip(("near", "last", "often"), own, strict=True)
            }
        return columns
