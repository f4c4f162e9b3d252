"""Downloads the corpora at pinned commits, which `spacy project assets` cannot do."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

_TIMEOUT = 1800  # seconds


class Repository(NamedTuple):
    url: str
    commit: str
    folders: tuple[str, ...]


REPOSITORIES = {
    "fr-litbank": Repository(
        "https://github.com/lattice-8094/fr-litbank",
        "4b197890473b89726243585dd53f5641d8afb1f1",
        ("brat/coref",),
    ),
    "omw": Repository(  # for WOLF
        "https://github.com/omwn/omw-data", "f75be19ec590da12a7a5665e361690b5badb7a25", ("wns/fra",)
    ),
    "polnear": Repository(
        "https://github.com/networkdynamics/PolNeAR",
        "c3eee833c035bf7b8c84f55b58c0bf7346cfae76",
        ("data/train", "data/dev"),
    ),
    "pdnc": Repository(
        "https://github.com/Priya22/project-dialogism-novel-corpus",
        "6fda0a78bda5e9da0854f7befb5dab268abefb7e",
        ("data",),
    ),
    "litbank": Repository(
        "https://github.com/dbamman/litbank",
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        ("coref/tsv", "quotations/tsv"),
    ),
    "gum": Repository(
        "https://github.com/amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316", ("dep",)
    ),
}


def fetch_corpora(root: Path) -> None:
    """Download into ROOT each corpus that is not there yet. Nothing there is ever changed."""
    for name, repository in REPOSITORIES.items():
        if not (root / name).exists():
            root.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=root) as scratch:
                _check_out(repository, Path(scratch) / name)
                (Path(scratch) / name).rename(root / name)


def _check_out(repository: Repository, folder: Path) -> None:
    folder.mkdir()
    steps = [
        ("init", "--quiet"),
        ("config", "core.autocrlf", "false"),  # the labels count characters
        ("sparse-checkout", "set", *repository.folders),
        ("fetch", "--quiet", "--depth=1", repository.url, repository.commit),
        ("checkout", "--quiet", repository.commit),
    ]
    try:
        for step in steps:
            subprocess.run(
                ["git", *step],
                cwd=folder,
                env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
                timeout=_TIMEOUT,
                check=True,
                capture_output=True,
                text=True,
            )
    except (OSError, subprocess.SubprocessError) as error:
        cause = getattr(error, "stderr", None) or error
        raise OSError(
            f"Could not fetch {repository.url} at {repository.commit[:10]}: {str(cause).strip()}\n"
            "Without a network, name a folder that holds the corpora: "
            "spacy project run all . --vars.corpora FOLDER"
        ) from None
