"""The solver's settings. The factory declares their defaults."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ....stage import check_choice, check_range
from ..selection import RULES
from .heuristics import HEURISTICS

_MOST_ACTIVATION = 1e6


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: Sequence[str]
    heuristic: str
    h4_share: float
    indefinite_creates: bool
    definite_attaches: bool
    recall_names: bool
    creation_activation: float
    name_activation: float
    description_activation: float
    pronoun_activation: float
    word_decay: float
    sentence_decay: float
    paragraph_decay: float
    buffer_size: int

    def __post_init__(self) -> None:
        for rule in self.rules:
            check_choice("Each of rules", rule, RULES)
        check_choice("heuristic", self.heuristic, HEURISTICS)
        check_range("buffer_size", self.buffer_size, 1)
        for name, value in vars(self).items():
            if name.endswith("_activation"):
                check_range(name, value, 0, _MOST_ACTIVATION)
            elif name.endswith(("_decay", "_share")):
                check_range(name, value, 0, 1)
