"""Puts newly trained models into the package."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..weights import NETWORKS, SHIPPED, Models


def install_models(trained: Path) -> None:
    """Replace each shipped model that TRAINED has, after checking that they fit together."""
    for name in NETWORKS:
        Models(trained).network(name)
    for shipped in SHIPPED.iterdir():
        if (trained / shipped.name).is_file():
            shutil.copyfile(trained / shipped.name, shipped)
