"""The texts that come without labels, by id. The project's labels count offsets in them."""

from __future__ import annotations

import csv
import hashlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import srsly
from lxml import etree

Texts = Iterator[tuple[str, str]]


def _wikinews(folder: Path) -> Texts:
    csv.field_size_limit(10**7)
    for path in sorted((folder / "data").glob("wikinews_20*.csv")):
        with path.open(encoding="utf8", newline="") as file:
            for row in csv.DictReader(file):
                name = hashlib.sha256(row["url"].encode()).hexdigest()[:10]
                yield name, _paragraphs(f"{row['title']}\n{row['text']}")


def _onestop(folder: Path) -> Texts:
    for path in sorted((folder / "Texts-SeparatedByReadingLevel/Adv-Txt").glob("*.txt")):
        name = re.sub(r"\W+", "-", path.stem.removesuffix("-adv"))
        yield name, _paragraphs(path.read_text("utf-8-sig", errors="replace"))


def _articles(folder: Path) -> Texts:
    for key, article in srsly.read_json(folder / "ground-truth.json").items():
        yield key[:10], article["articleBody"].strip()


def _standardebooks(folder: Path) -> Texts:
    """Each story or chapter is a text."""
    for path in sorted(folder.glob("*/src/epub/text/*.xhtml")):
        blocks = etree.parse(path).iterfind(".//{*}body//{*}p")
        lines = (" ".join("".join(block.itertext()).split()) for block in blocks)
        yield f"{path.parents[3].name}/{path.stem}", _paragraphs("\n".join(lines))


def _paragraphs(lines: str) -> str:
    return "\n\n".join(filter(None, map(str.strip, lines.replace("\u2060", "").split("\n"))))


_READERS: dict[str, Callable[[Path], Texts]] = {
    "wikinews": _wikinews,
    "onestop": _onestop,
    "articles": _articles,
    "standardebooks": _standardebooks,
}
CORPORA = tuple(_READERS)
_FILES = {
    "pdnc": "data/{}/novel_text.txt",
    "polnear": "data/train/text/{}.txt",
    "litbank": "original/{}.txt",
}


def read_texts(root: Path, corpus: str) -> dict[str, str]:
    return dict(_READERS[corpus](root / corpus))


def read_text(root: Path, corpus: str, name: str) -> str:
    """One whole text of a labelled corpus, whose others may be for testing and stay unread."""
    path = root / corpus / _FILES[corpus].format(name)
    if not path.exists():
        raise FileNotFoundError(
            f"{path} is missing. Delete {root / corpus}, and run `spacy project run fetch`."
        )
    # PolNeAR's offsets count carriage returns.
    return path.read_bytes().decode("utf8") if corpus == "polnear" else path.read_text("utf8")
