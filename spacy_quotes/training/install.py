"""Puts newly trained models into the package."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..attribution.dialogue.method import MODEL as DIALOGUE
from ..coref.ranking.resolver import MODELS as RANKING
from ..weights import SHIPPED, session, use_models


def install_models(trained: Path) -> None:
    """Replace each shipped model that TRAINED has, after checking that they fit together."""
    use_models(trained)
    for name in (*RANKING, DIALOGUE):
        session(name)
    for shipped in SHIPPED.iterdir():
        if (trained / shipped.name).is_file():
            shutil.copyfile(trained / shipped.name, shipped)
