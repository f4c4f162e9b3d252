"""What every method of attribution has in common."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..candidates.entities import Entity
from ..candidates.finder import Candidates


class Choice(NamedTuple):
    entity: Entity | None
    confidence: float = 0.0
    evidence: str = "no candidate"


# A text's candidates and, for each of its quotes, the right entity where that is known.
Labelled = tuple[Candidates, list[Entity | None]]


class Method:
    trainable = False

    def choose(self, candidates: Candidates) -> list[Choice]:
        """One choice for each quote."""
        raise NotImplementedError

    def fit(self, documents: Iterable[Labelled]) -> None:
        raise NotImplementedError

    def to_disk(self, folder: Path) -> None:
        """Save what `fit` learned, if it was called."""

    def from_disk(self, folder: Path) -> None:
        """Load what `to_disk` saved, if anything."""
