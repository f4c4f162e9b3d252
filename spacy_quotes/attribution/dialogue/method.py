"""The `dialogue` method."""

from __future__ import annotations

import numpy as np

from ...candidates.finder import Candidates
from ...mentions.table import DESCRIPTION, NAME, POSSESSOR
from ...weights import session
from ..method import Choice, Method
from .evidence import explain
from .references import References
from .script import Script

MODEL = "dialogue.onnx"
RUN, MARGIN = 32, 10  # quotes decided at a time, and those on either side that are read with them

_SURE_NAME = 0.9  # below this chance, a name may mean a namesake
_NO_ONE = 0.6  # the chance of no known speaker, above which a quote without a source gets none


class DialogueMethod(Method):
    def choose(self, candidates: Candidates) -> list[Choice]:
        if not candidates.entities or not candidates.mentions.quotes:
            return [Choice(None)] * len(candidates.mentions.quotes)
        script = Script(candidates)
        speakers, confidences = _decide(script)
        decided = speakers.tolist(), confidences.tolist(), explain(script, speakers)
        return [
            Choice(candidates.entities[speaker], confidence, evidence)
            if speaker >= 0
            else Choice(None)
            for speaker, confidence, evidence in zip(*decided, strict=True)
        ]


def _decide(script: Script) -> tuple[np.ndarray, np.ndarray]:
    """The number of each quote's entity, or -1, and its chance."""
    network, count = session(MODEL), len(script)
    speakers, confidences = np.full(count, -1), np.zeros(count)
    for start in range(0, count, RUN):
        run = slice(start, min(start + RUN, count))
        with_margins = slice(max(start - MARGIN, 0), min(run.stop + MARGIN, count))
        entities = script.present(with_margins)
        if not len(entities):
            continue
        [output] = network.run(None, script.inputs(with_margins, entities))
        output = output[start - with_margins.start :][:RUN]
        no_one, chances = output[:, 0], output[:, 1:] * _allowed(script.references, run, entities)
        unknown = (no_one > _NO_ONE) & (script.references.source[run] < 0)
        speakers[run] = np.where(unknown, -1, entities[chances.argmax(axis=1)])
        confidences[run] = chances.max(axis=1)
    return speakers, np.minimum(confidences, _ceilings(script.references, speakers))


def _ceilings(references: References, speakers: np.ndarray) -> np.ndarray:
    """A doubt about who "the captain" is stands behind all his tags at once. The network takes
    each tag as fresh evidence, so half of that doubt is kept whatever it says."""
    is_described = (references.table.cls[references.source] == DESCRIPTION) & (speakers >= 0)
    is_described &= references.source_entity == speakers
    return np.where(is_described, (1 + references.chances[references.source, 0]) / 2, 1)


def _allowed(references: References, run: slice, entities: np.ndarray) -> np.ndarray:
    """The conversation can say who "she" or "the girl" is, but not that Ann or a firm is Tom."""
    sources, table = references.source[run, None], references.table
    is_sure_name = (table.cls[sources] == NAME) & (references.chances[sources, 0] > _SURE_NAME)
    is_firm = (table.cls[sources] == DESCRIPTION) & (table.organization[sources] == 1)
    is_settled = (sources >= 0) & (is_sure_name | is_firm)
    previous = np.maximum(sources - 1, -1)
    is_owner = (  # "her agent" is not "her"
        (previous >= 0)
        & (table.first[previous] == table.first[sources])
        & (table.role[previous] == POSSESSOR)
        & (references.entity[previous] == entities)
    )
    return (references.entity[sources] == entities) | ~(is_settled | is_owner)
