"""Runs the encoder on one window of words."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..english.words import word_table
from ..weights import open_session
from .heads import COLUMNS, OUTPUT_WIDTH
from .words import OPEN, Pieces


class Encoder:
    def __init__(self, graph: Path, vocabulary: Path) -> None:
        self._session = open_session(graph)
        self.pieces = Pieces(vocabulary)
        if self._session.get_outputs()[0].shape[1] != OUTPUT_WIDTH:
            raise ValueError(
                f"{graph} is the encoder of another release. Remove it, and run "
                "`spacy project run train-stages` or `train`."
            )
        self.width: int = self._session.get_outputs()[1].shape[1]

    def __call__(self, forms: Sequence[str], flags: Sequence[int]) -> list[np.ndarray]:
        """Each word's scores, and its vector."""
        ids, piece_flags, firsts = self.pieces.encode(forms, flags)
        return self._session.run(None, {"ids": ids, "flags": piece_flags, "firsts": firsts})


def find_anchors(forms: Sequence[str], scores: np.ndarray) -> np.ndarray:
    """Which words may head a mention or open a quote. Only their vectors are read later."""
    pronouns = word_table("pronouns")
    in_name, in_description, has_role = (
        scores[:, COLUMNS[head]].argmax(axis=1) > 0 for head in ("name", "description", "role")
    )
    listed = np.array([form == OPEN or form.lower() in pronouns for form in forms], bool)
    return listed | in_name | (in_description & has_role)
