"""The features of earlier decisions. These are predictions in training too, never gold."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from ....candidates.entities import Entity
from .features import Case, scale, values
from .scenes import Scene

_REMEMBERED = 10  # quotes


class History:
    """Who was chosen for the latest quotes."""

    def __init__(self) -> None:
        self.speakers: deque[Entity | None] = deque(maxlen=_REMEMBERED)  # the latest first

    def add(self, speaker: Entity | None) -> None:
        self.speakers.appendleft(speaker)

    def turn(self, entity: Entity) -> int | None:
        """0 for the latest speaker, 1 for the one whom they answered, and so on."""
        return list(dict.fromkeys(self.speakers)).index(entity) if entity in self.speakers else None

    def rows(self, case: Case) -> list[list[str]]:
        """Each candidate's features, with those of the history."""
        entities = case.scene.entities
        added = {each: values(FEATURES, self, case.scene, each) for each in dict.fromkeys(entities)}
        return [row + added[each] for row, each in zip(case.of_candidates, entities, strict=True)]


def last_turn(history: History, scene: Scene, entity: Entity) -> str | None:
    """With the gap: a speaker goes on within a paragraph, and is answered in the next."""
    turn = history.turn(entity)
    return None if turn is None else f"{min(turn, 2)} after {min(scene.paragraphs_since or 0, 2)}"


def quotes_since_spoke(history: History, scene: Scene, entity: Entity) -> str | None:
    if entity not in history.speakers:
        return None
    return f"{scene.situation} {scale(history.speakers.index(entity), 4)}"


def recent_quotes(history: History, scene: Scene, entity: Entity) -> int:
    return scale(history.speakers.count(entity))


FEATURES = [last_turn, quotes_since_spoke, recent_quotes]


def replay(speakers: Iterable[Entity | None]) -> Iterator[History]:
    """The history as it stood before each of these decisions."""
    history = History()
    for speaker in speakers:
        yield history
        history.add(speaker)


def rule_speakers(cases: list[Case]) -> list[Entity | None]:
    """The rule-based system's decisions, which need no training."""
    scenes = (case.scene for case in cases)
    return [s.story.entity_of[s.nearest_first[0]] if s.mentions else None for s in scenes]
