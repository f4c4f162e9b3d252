"""Says in a word or two what points to a chosen speaker. The first sign that holds is given."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...mentions.table import SUBJECT
from .scene import INSIDE, Scene

Sign = Callable[[Scene, np.ndarray, int], bool]


def explain(scene: Scene, speakers: np.ndarray, quote: int) -> str:
    """`speakers` holds the number of the entity chosen for each quote."""
    source = scene.candidates.mentions.sources[quote]
    if source and (source.pronoun or scene.entity[scene.source[quote]] == speakers[quote]):
        data = scene.candidates.mentions.quotes[quote]
        if not data.cue and source.start > data.end:
            return "signature"
        return "narrator" if source.pronoun == "i" else f"{source.form} tag"
    return next((name for name, sign in _SIGNS.items() if sign(scene, speakers, quote)), "context")


def _acts_beside(scene: Scene, speakers: np.ndarray, quote: int) -> bool:
    paragraph = scene.quotes.paragraph_of[scene.quotes.first[quote]]
    return any(
        scene.table.paragraph[n] == paragraph
        and scene.table.role[n] == SUBJECT
        and not scene.is_source[n]
        for n in _own(scene, scene.slots[quote, 1 + INSIDE :], speakers[quote])
    )


def _continues(scene: Scene, speakers: np.ndarray, quote: int) -> bool:
    return quote > 0 and speakers[quote - 1] == speakers[quote]


def _is_addressed(scene: Scene, speakers: np.ndarray, quote: int) -> bool:
    spoken = scene.slots[max(quote - 1, 0) : quote + 2, 1 : 1 + INSIDE].ravel()
    return any(scene.table.vocative[n] > 0.5 for n in _own(scene, spoken, speakers[quote]))


def _takes_turn(scene: Scene, speakers: np.ndarray, quote: int) -> bool:
    return any(
        0 <= n < len(speakers) and speakers[n] == speakers[quote] for n in (quote - 2, quote + 2)
    )


def _own(scene: Scene, mentions: np.ndarray, entity: int) -> list[int]:
    return mentions[(mentions >= 0) & (scene.entity[mentions] == entity)].tolist()


_SIGNS: dict[str, Sign] = {
    "action beat": _acts_beside,
    "continued": _continues,
    "vocative": _is_addressed,
    "turn-taking": _takes_turn,
}
