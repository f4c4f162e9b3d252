"""Passages of the training texts with model-labelled chains, and some with speakers too.

The labels say who is meant by each name, description and third-person pronoun that a tagger took
for a person or, in news, an organization; or that it is neither. "We" and "you" have no label.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..results.labels import Label
from ..results.storage import QuoteData, SpeakerData, write_chains, write_quotes
from .gold import ASSETS, DIRECT_QUOTES, THIRD_PERSON_CHAINS, gold_doc, read_docs
from .labelled import genre_of, read_written
from .raw_texts import CORPORA, read_text, read_texts

# The first lends its chains to texts that other labels cover. The second stands by itself.
PASSAGES, SCENES = "passages.spacy", "scenes.spacy"
_FORMS = {"n": "name", "d": "description", "p": "pronoun"}

Passages = list[tuple[int, Doc]]  # of one text, each after its start


def read(root: Path, with_speakers: bool, assets: Path = ASSETS) -> Iterator[Doc]:
    for path in sorted((assets / "chains").glob("*.jsonl")):
        records = [each for each in srsly.read_jsonl(path) if ("quotes" in each) == with_speakers]
        texts = passage_texts(root, path.stem, records, assets) if records else []
        for record, text in zip(records, texts, strict=True):
            yield _passage(text, genre_of(path.stem, record["id"]), record)


def passages_by_text(corpus: Path) -> dict[object, Passages]:
    """Those in a folder of DocBins, by the id of their whole text. Any other id has none."""
    found = defaultdict[object, Passages](list)
    for doc in read_docs(corpus / PASSAGES) if (corpus / PASSAGES).exists() else ():
        whole, _, start = doc.user_data["id"].rpartition(" ")
        found[whole].append((int(start), doc))
    return found


def passage_texts(
    root: Path, corpus: str, passages: list[dict], assets: Path = ASSETS
) -> list[str]:
    """Each passage has the `id` of its text, a `start` and an `end`."""
    if corpus == "written":
        texts = {doc.user_data["id"]: doc.text for doc in read_written(assets)}
    elif corpus in CORPORA:
        texts = read_texts(root, corpus)
    else:
        texts = {name: read_text(root, corpus, name) for name in {each["id"] for each in passages}}
    return [texts[each["id"]][each["start"] : each["end"]] for each in passages]


def _passage(text: str, genre: str, record: dict) -> Doc:
    name = f"{record['id']} {record['start']}"
    doc = gold_doc(text, id=name, genre=genre, complete=[THIRD_PERSON_CHAINS])
    chains = [[_label("person", *mention) for mention in chain] for chain in record["chains"]]
    write_chains(doc, chains + [[_label("other", *mention)] for mention in record["neither"]])
    if "quotes" in record:
        doc.user_data["complete"].append(DIRECT_QUOTES)
        speaking = sorted({chain for _, chain in record["quotes"]} - {None})
        numbers = {chain: n for n, chain in enumerate(speaking)}
        quotes = [
            QuoteData("direct", list(map(tuple, pieces)), speaker=numbers.get(chain))
            for pieces, chain in record["quotes"]
        ]
        write_quotes(doc, quotes, [_speaker(text, chains[chain]) for chain in speaking])
    return doc


def _speaker(text: str, chain: list[Label]) -> SpeakerData:
    names = {" ".join(text[m.start : m.end].split()) for m in chain if m.name == "person name"}
    name, *aliases = sorted(names, key=lambda name: (-len(name), name)) or ["Unnamed"]
    return SpeakerData(name, bool(names), aliases=aliases, mentions=[m.offsets for m in chain])


def _label(kind: str, start: int, end: int, form: str) -> Label:
    return Label(start, end, f"{kind} {_FORMS[form]}")
