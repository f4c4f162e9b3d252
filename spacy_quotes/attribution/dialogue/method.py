"""The `dialogue` method."""

from __future__ import annotations

import numpy as np

from ...candidates.finder import Candidates
from ...mentions.table import DESCRIPTION, NAME, POSSESSOR
from ...weights import session
from ..method import Choice, Method
from .evidence import explain
from .scene import Scene

MODEL = "dialogue.onnx"
RUN, MARGIN = 32, 10  # quotes decided at a time, and those on either side that are read with them

_SURE_NAME = 0.9  # below this chance, a name may mean a namesake
_NO_ONE = 0.6  # the chance of no known speaker, above which a quote without a source gets none


class DialogueMethod(Method):
    def choose(self, candidates: Candidates) -> list[Choice]:
        if not candidates.entities or not candidates.mentions.quotes:
            return [Choice(None)] * len(candidates.mentions.quotes)
        return _choose(Scene(candidates))


def _choose(scene: Scene) -> list[Choice]:
    count = len(scene.source)
    speakers, confidences = np.full(count, -1), np.zeros(count)
    for start in range(0, count, RUN):
        first, stop = max(start - MARGIN, 0), min(start + RUN + MARGIN, count)
        entities = scene.present(first, stop)
        if len(entities):
            part = slice(start, min(start + RUN, count))
            chances = session(MODEL).run(None, scene.inputs(first, stop, entities))[0][
                start - first :
            ][:RUN]
            no_one, chances = chances[:, 0], chances[:, 1:] * _allowed(scene, part, entities)
            unknown = (no_one > _NO_ONE) & (scene.source[part] < 0)
            speakers[part] = np.where(unknown, -1, entities[chances.argmax(axis=1)])
            confidences[part] = chances.max(axis=1)
    return [
        Choice(
            scene.candidates.entities[speaker], float(confidences[n]), explain(scene, speakers, n)
        )
        if speaker >= 0
        else Choice(None)
        for n, speaker in enumerate(speakers.tolist())
    ]


def _allowed(scene: Scene, part: slice, entities: np.ndarray) -> np.ndarray:
    """The conversation can say who "she" or "the girl" is, but not that Ann or a firm is Tom."""
    sources, table = scene.source[part], scene.table
    is_plain = (table.cls[sources] == NAME) | (
        (table.cls[sources] == DESCRIPTION) & (table.organization[sources] == 1)
    )
    is_plain &= (sources >= 0) & (
        (table.cls[sources] != NAME) | (scene.chances[sources, 0] > _SURE_NAME)
    )
    is_own = scene.entity[sources, None] == entities
    owner = np.maximum(sources - 1, -1)  # "her agent" is not "her"
    has_owner = (
        (owner >= 0)
        & (table.first[owner] == table.first[sources])
        & (table.role[owner] == POSSESSOR)
    )
    is_owner = has_owner[:, None] & (scene.entity[owner, None] == entities)
    return is_own | ~(is_plain[:, None] | is_owner)
