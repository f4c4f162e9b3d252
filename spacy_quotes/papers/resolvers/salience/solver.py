"""Reads the mentions in order, and gives each to a referent (sections 2.3, 3.3 and 3.4).

The paper gives no formula for activation. Here a mention adds to its referent's, and every word,
sentence and paragraph takes away a share, as in Lappin and Leass (1994).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..referring import Expression, Identity, Occurrence
from ..selection import RULES
from .heuristics import HEURISTICS
from .memory import Memory, Representation
from .settings import Settings

M = TypeVar("M", bound=Occurrence)


def solve(expressions: dict[M, Expression], settings: Settings) -> list[list[M]]:
    solver = _Solver(settings)
    chains: dict[Representation, list[M]] = {}
    # By head, so that "her" is resolved before "her sister" is known.
    for mention in sorted(expressions, key=lambda mention: mention.head):
        chains.setdefault(solver.read(mention, expressions[mention]), []).append(mention)
    return [chains[referent] for referent in (*solver.memory.archive, *solver.memory.buffer)]


class _Solver:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.memory = Memory(settings.buffer_size)
        self._rules = [RULES[name] for name in settings.rules]
        self._accepts = HEURISTICS[settings.heuristic]
        self._known: dict[Identity, Representation] = {}
        self._last: Occurrence | None = None

    def read(self, mention: Occurrence, expression: Expression) -> Representation:
        settings = self.settings
        self._fade_until(mention)
        referent = self._select(mention, expression) or Representation(
            expression, settings.creation_activation
        )
        referent.add(expression)
        self.memory.activate(referent, getattr(settings, f"{mention.form}_activation"))
        if expression.named and (settings.recall_names or expression.member is not None):
            self._known[expression.named] = referent
        return referent

    def _fade_until(self, mention: Occurrence) -> None:
        settings, last = self.settings, self._last or mention
        self._last = mention
        self.memory.fade(
            (1 - settings.word_decay) ** (mention.head - last.head)
            * (1 - settings.sentence_decay) ** max(mention.sentence - last.sentence, 0)
            * (1 - settings.paragraph_decay) ** max(mention.paragraph - last.paragraph, 0)
        )

    def _select(self, mention: Occurrence, expression: Expression) -> Representation | None:
        if expression.named in self._known:
            return self._known[expression.named]
        settings, active = self.settings, self.memory.buffer
        if expression.member is not None:  # whatever the rules, two of the cast are two people
            active = [referent for referent in active if referent.member is None]
        definite = mention.definite if expression.form == "description" else None
        if definite is False and settings.indefinite_creates:
            return None
        fits = self._fits(expression)
        for referent in active:
            if self._accepts(referent, fits, settings.h4_share):
                return referent
        if definite and settings.definite_attaches:
            return min(active, key=partial(self._broken_rules, expression), default=None)
        return None

    def _fits(self, new: Expression) -> Callable[[Expression], bool]:
        def fits(old: Expression) -> bool:
            for rule in self._rules:  # noqa: SIM110 (the inner loop, where a generator is slow)
                if not rule(new, old):
                    return False
            return True

        return fits

    def _broken_rules(self, new: Expression, referent: Representation) -> int:
        share = self.settings.h4_share
        return sum(not self._accepts(referent, partial(rule, new), share) for rule in self._rules)
