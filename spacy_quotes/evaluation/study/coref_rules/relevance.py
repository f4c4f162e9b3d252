"""Ranks any set of rules by their score alone and by the loss without them (section 3.1)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..tables import Estimate, bootstrap
from .scoring import Counts, Measure, change


class Relevance(NamedTuple):
    alone: Estimate
    rank_alone: int
    loss: Estimate
    rank_by_loss: int


def rank_rules(
    rules: Sequence[str], system: Callable[[Sequence[str]], Counts], measure: Measure
) -> dict[str, Relevance]:
    """`system` is run with some of the rules. Equal figures share a rank."""
    whole = system(rules)
    alone = [bootstrap(system([rule]), measure) for rule in rules]
    losses = [change(system([r for r in rules if r != rule]), whole, measure) for rule in rules]
    return {
        rule: Relevance(score, _rank(score, alone), loss, _rank(loss, losses))
        for rule, score, loss in zip(rules, alone, losses, strict=True)
    }


def _rank(figure: Estimate, figures: list[Estimate]) -> int:
    return 1 + sum(other.value > figure.value for other in figures)
