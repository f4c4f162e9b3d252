"""GUM: news, interviews and biographies, with sentences, mentions and chains in CoNLL-U."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..results.labels import Label, write_labels
from ..results.storage import MENTIONS, TAGS, write_chains
from .gold import ASSETS, CHAINS, gold_doc, split_names

_BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<single>\))?|(?P<closes>\d+)\)")
_FORMS = {"PROPN": "name", "PRON": "pronoun"}


class _Word(NamedTuple):
    start: int
    end: int
    number: int
    head: int
    pos: str
    entities: str


def read(root: Path, split: str, assets: Path = ASSETS) -> Iterator[Doc]:
    for name in split_names("gum", split, assets):
        text, words = _words(root / "gum" / "dep" / f"{name}.conllu")
        chains = _chains(words)
        sentences = [Label(w.start, w.end, "sentence") for w in words if w.number == 1]
        doc = gold_doc(text, id=name, genre="news", complete=[CHAINS])
        write_labels(doc, {MENTIONS: sorted(m for each in chains for m in each), TAGS: sentences})
        write_chains(doc, chains)
        yield doc


def _words(path: Path) -> tuple[str, list[_Word]]:
    text, words, joined_until, space = "", [], 0, " "
    for line in path.read_text("utf8").splitlines():
        if line == "# newpar" and text:
            text = text.rstrip() + "\n\n"
        if line.startswith("#") or not line:
            joined_until = 0
            continue
        number, form, _, pos, _, _, head, _, _, misc = line.split("\t")
        if "-" in number:  # one written word that stands for several, such as "don't"
            joined_until, space = int(number.split("-")[1]), "" if "SpaceAfter=No" in misc else " "
        elif "." not in number:
            entities = "".join(re.findall(r"(?:^|\|)Entity=([^|]+)", misc))
            words.append(
                _Word(len(text), len(text) + len(form), int(number), int(head), pos, entities)
            )
            if int(number) > joined_until:
                space = "" if "SpaceAfter=No" in misc else " "
            text += form + (space if int(number) >= joined_until else "")
    return text.rstrip(), words


def _chains(words: list[_Word]) -> list[list[Label]]:
    chains: dict[str, list[Label]] = defaultdict(list)
    opened: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for index, word in enumerate(words):
        for bracket in _BRACKET.finditer(word.entities):
            entity = bracket["closes"]
            if bracket["opens"]:
                entity, kind = bracket["opens"].split("-")[:2]
                opened[entity].append((index, kind))
            if bracket["closes"] or bracket["single"]:
                first, kind = opened[entity].pop()
                chains[entity].append(_mention(words[first : index + 1], kind))
    return list(chains.values())


def _mention(words: list[_Word], kind: str) -> Label:
    numbers = {word.number for word in words}
    head = next((word for word in words if word.head not in numbers), words[0])
    kind = kind if kind in ("person", "organization") else "other"
    return Label(words[0].start, words[-1].end, f"{kind} {_FORMS.get(head.pos, 'description')}")
