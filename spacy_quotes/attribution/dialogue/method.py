"""The `dialogue` method."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...candidates.finder import Candidates
from ...weights import session
from ..method import Choice, Method
from .evidence import explain
from .scene import Scene

MODEL = "dialogue.onnx"
RUN, MARGIN = 32, 10  # quotes decided at a time, and those on either side that are read with them

Network = Callable[[dict[str, np.ndarray]], np.ndarray]

_NO_ONE = 0.6  # the chance of no known speaker, above which a quote without a source gets none


class DialogueMethod(Method):
    def choose(self, candidates: Candidates) -> list[Choice]:
        if not candidates.entities or not candidates.mentions.quotes:
            return [Choice(None)] * len(candidates.mentions.quotes)
        return choose(Scene(candidates), lambda inputs: session(MODEL).run(None, inputs)[0])


def choose(scene: Scene, network: Network) -> list[Choice]:
    count = len(scene.source)
    speakers, confidences = np.full(count, -1), np.zeros(count)
    for start in range(0, count, RUN):
        first, stop = max(start - MARGIN, 0), min(start + RUN + MARGIN, count)
        entities = scene.present(first, stop)
        if len(entities):
            decided = slice(start, min(start + RUN, count))
            chances = network(scene.inputs(first, stop, entities))[start - first :][:RUN]
            unknown = (chances[:, 0] > _NO_ONE) & (scene.source[decided] < 0)
            speakers[decided] = np.where(unknown, -1, entities[chances[:, 1:].argmax(axis=1)])
            confidences[decided] = chances[:, 1:].max(axis=1)
    return [
        Choice(
            scene.candidates.entities[speaker], float(confidences[n]), explain(scene, speakers, n)
        )
        if speaker >= 0
        else Choice(None)
        for n, speaker in enumerate(speakers.tolist())
    ]
