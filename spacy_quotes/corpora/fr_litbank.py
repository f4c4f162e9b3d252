"""Reads and parses fr-litbank: French narratives with chains in brat's format.

It stays apart from the English corpora, since every DocBin beside those is trained on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import spacy
from scipy.cluster.hierarchy import DisjointSet
from spacy.tokens import Doc

from ..results.labels import Label, Offsets
from ..results.storage import write_chains
from .gold import CHAINS, write_docs

SHORT, LONG = "Sarrasine", "balzac-01-FC-maison-chat-pelote"
_BALZAC = (SHORT, LONG, "balzac-41-FC-maison-nucingen")  # none of his is tuned on
# The forms that spaCy's French pipelines were trained on. No offset moves.
_PLAIN = str.maketrans("’\xa0", "' ")
_ARGUMENT = re.compile(r"Arg\d:(\S+)")


def convert_french(
    root: Path, output: Path, pipeline: str = "fr_core_news_md", limit: int = 0
) -> None:
    """Parse fr-litbank into OUTPUT/train.spacy and dev.spacy; `--limit` texts at most in train."""
    folder = root / "fr-litbank" / "brat" / "coref"
    if not folder.is_dir():
        raise FileNotFoundError(f"{folder} is missing. Run `spacy project run fetch`.")
    nlp = spacy.load(pipeline)
    others = sorted(path.stem for path in folder.glob("*.ann") if path.stem not in _BALZAC)
    for split, names in {"train": others[: limit or None], "dev": [SHORT, LONG]}.items():
        write_docs((read(folder, name, nlp) for name in names), output / f"{split}.spacy")


def read(folder: Path, name: str, nlp: spacy.Language) -> Doc:
    text = (folder / f"{name}.txt").read_bytes().decode().translate(_PLAIN)
    doc = nlp(text)
    doc.user_data.update(id=name, genre="fiction", complete=[CHAINS])
    write_chains(doc, read_brat((folder / f"{name}.ann").read_text("utf8"), text))
    return doc


def read_brat(annotations: str, text: str) -> list[list[Label]]:
    """The same words are one mention, however often they are listed: Sarrasine has all twice."""
    chains, kinds = DisjointSet(), {}
    for part in _parts([line for line in annotations.splitlines() if line[:1] in ("T", "R")]):
        places = {}
        for id_, kind, start, end, *_ in (line.split() for line in part if line[0] == "T"):
            places[id_] = place = _trimmed(text, int(start), int(end))
            kinds[place] = "person" if kind == "PER" else "other"
            chains.add(place)
        for line in (line for line in part if line[0] == "R"):
            ids = _ARGUMENT.findall(line)
            if not places.keys() >= set(ids):
                raise ValueError(f"fr-litbank links a mention that it does not list: {line}")
            chains.merge(*(places[id_] for id_ in ids))
    return [[Label(a, b, kinds[a, b]) for a, b in sorted(c)] for c in chains.subsets()]


def _parts(lines: list[str]) -> Iterator[list[str]]:
    """The long text's file is several joined end to end, which use the same ids for other words.

    Read as one, it has nearly every character in one chain. A part has no id twice, and lists all
    that it links. It starts with copies of earlier mentions, which join its chains to theirs.
    """
    while lines:
        listed, missing, first = set[str](), set[str](), 0
        for number in reversed(range(len(lines))):
            if (id_ := lines[number].split()[0]) in listed:
                break
            listed.add(id_)
            missing = (missing | set(_ARGUMENT.findall(lines[number]))) - listed
            first = first if missing else number
        else:
            first = 0
        yield lines[first:]
        lines = lines[:first]


def _trimmed(text: str, start: int, end: int) -> Offsets:
    words = text[start:end]
    return end - len(words.lstrip()), start + len(words.rstrip())
