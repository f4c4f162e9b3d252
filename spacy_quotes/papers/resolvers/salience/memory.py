"""Mental representations, and the buffer and archive that hold them (sections 2.2 and 2.3)."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter

from ..referring import Expression

_MOST_NOMINALS = 32  # different ones remembered of a referent, which keeps long texts linear


@dataclass(slots=True, eq=False)
class Representation:
    """A referent as the reader knows it."""

    first: Expression
    activation: float
    nominals: dict[Expression, int] = field(default_factory=dict)  # uses, the latest last
    pronouns: dict[Expression, int] = field(default_factory=dict)
    member: int | None = None  # in the cast

    def add(self, expression: Expression) -> None:
        uses = self.pronouns if expression.form == "pronoun" else self.nominals
        uses[expression] = uses.pop(expression, 0) + 1
        if len(uses) > _MOST_NOMINALS:
            del uses[next(iter(uses))]
        if expression.member is not None:
            self.member = expression.member


class Memory:
    def __init__(self, size: int) -> None:
        self.size = size
        self.buffer: list[Representation] = []  # the most active first
        self.archive: dict[Representation, None] = {}

    def fade(self, kept: float) -> None:
        for referent in self.buffer:
            referent.activation *= kept

    def activate(self, referent: Representation, amount: float) -> None:
        """Bring it to the buffer, which may push the least active one into the archive."""
        if referent in self.buffer:
            self.buffer.remove(referent)
        self.archive.pop(referent, None)
        referent.activation += amount
        self.buffer.insert(0, referent)  # the latest wins a tie
        self.buffer.sort(key=attrgetter("activation"), reverse=True)
        if len(self.buffer) > self.size:
            forgotten = self.buffer.pop()
            forgotten.activation = 0.0
            self.archive[forgotten] = None
