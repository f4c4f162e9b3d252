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
    folders: tuple[str, ...]  # files at the top come in any case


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
        ("coref/tsv", "quotations/tsv", "original"),
    ),
    "gum": Repository(
        "https://github.com/amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316", ("dep",)
    ),
    "gap": Repository(
        "https://github.com/google-research-datasets/gap-coreference",
        "83135f26025cdd705c04f77e940d0c9201116b80",
        (),
    ),
    "wikinews": Repository(
        "https://github.com/vanatteveldt/wikinews",
        "347254178bf343f3801aac1d03c41cc09c35decb",
        ("data",),
    ),
    "onestop": Repository(
        "https://github.com/nishkalavallabhi/OneStopEnglishCorpus",
        "37f8db3945cd2f3cc0caafe45674147b224349be",
        ("Texts-SeparatedByReadingLevel/Adv-Txt",),
    ),
    "articles": Repository(
        "https://github.com/scrapinghub/article-extraction-benchmark",
        "4a3bc979f76c0df73cb95fe272e2fc1b96f9f010",
        (),
    ),
}
_BOOKS = {
    "clifford-d-simak_short-fiction": "20f6a0795fce914d82deddffd353176884ab4ef6",
    "dorothy-l-sayers_whose-body": "cbac833aef94741df77058efd748ec9ebf31956a",
    "ernest-hemingway_a-farewell-to-arms": "1c71a731074c96263285c8099e12fe2ee13123ca",
    "f-scott-fitzgerald_short-fiction": "f10a42e6ddc7a188215749a96eee76fe3cafdfdf",
    "franklin-w-dixon_the-tower-treasure": "f820c10588772b843e6a616911c2dd575592bf1c",
    "frederik-pohl_short-fiction": "6bdf8c5522cc545637266656b03aee552bd2ac73",
    "fritz-leiber_short-fiction": "f48a868a6a41eb2a3cdd9e106be74902331d5c0d",
    "h-beam-piper_short-fiction": "9cc9fa4e901236f70e677856a86718830fdca117",
    "harry-harrison_short-fiction": "ec1eca4cafa41524ec4fbf15ef627d7807a209ba",
    "mack-reynolds_short-fiction": "f746e49254599aca04d09aa55c30f7c9b90ff894",
    "philip-k-dick_short-fiction": "e423075ad1322ec9cbeee71c8e9034fbe1003b36",
    "poul-anderson_short-fiction": "fc9246a8b4a5f12a2c462f17c8b9b3978e9db8dd",
    "ring-lardner_short-fiction": "516d0274a531c798be291e4787fb1de2efe7c533",
    "robert-sheckley_short-fiction": "08142fa9d3695dc3663388ab18e051c00ef5af45",
}
REPOSITORIES |= {
    f"standardebooks/{book}": Repository(
        f"https://github.com/standardebooks/{book}", commit, ("src/epub/text",)
    )
    for book, commit in _BOOKS.items()
}


def fetch_corpora(root: Path) -> None:
    """Download into ROOT each corpus that is not there yet. Nothing there is ever changed."""
    for name, repository in REPOSITORIES.items():
        if not (root / name).exists():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=root) as scratch:
                _check_out(repository, Path(scratch) / "clone")
                (Path(scratch) / "clone").rename(root / name)


def _check_out(repository: Repository, folder: Path) -> None:
    folder.mkdir()
    steps = [
        ("init", "--quiet"),
        ("config", "core.autocrlf", "false"),  # the labels count characters
        ("sparse-checkout", "set", "--cone", *repository.folders),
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
