"""The grid's resolvers: each gives the candidates of a text."""

from __future__ import annotations

import sys
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.tokens import Doc

from .... import factories  # noqa: F401  (registers the components in a source checkout too)
from ....candidates.entities import Entity, make_entities
from ....candidates.finder import Candidates
from ....coref.external.corenlp import read_corenlp
from ....corpora.gold import CHAINS, has_all
from ....mentions.detector import find_mentions, given_mentions
from ....mentions.mention import FOUND_MENTIONS
from ....results.labels import Label
from ....results.storage import QuoteData, read_chains, write_quotes
from ..excerpts import UNCUT
from ..settings import Resolver
from .texts import Text

CANDIDATES = 15
_EXTENSION = "study_chains"
_SUFFIXES = (".json", ".xml", ".xml.gz", ".txt.xml", ".txt.xml.gz")

Chainer = Callable[[Text, list[QuoteData]], Candidates]


def one_chain(text: Text, quotes: list[QuoteData]) -> Candidates:
    mentions = find_mentions(text.reading, quotes, [])
    return Candidates(mentions, [Entity(mentions.all)] if mentions.all else [], CANDIDATES)


def gold_chains(text: Text, quotes: list[QuoteData]) -> Candidates:
    """The corpus's chains if it has them all, and else its speakers' mentions and names."""
    if has_all(text.doc, CHAINS):
        chains = [[m for m in c if not m.name.startswith("other")] for c in read_chains(text.doc)]
    else:
        known = zip(text.gold.speakers, text.gold.names, strict=True)
        chains = [
            [Label(*place) for place in sorted({*speaker.mentions, *names})]
            for speaker, names in known
            if speaker.kind != "other"
        ]
    mentions = given_mentions(text.reading, quotes, [], (m for chain in chains for m in chain))
    return Candidates(mentions, make_entities(mentions, chains), CANDIDATES)


class ComponentChains:
    """Runs a resolver on a Doc that is as the earlier stages would have left it."""

    def __init__(self, resolver: Resolver) -> None:
        self._nlp = spacy.blank("en")
        self._nlp.max_length = sys.maxsize
        self._tagger: Any = self._nlp.create_pipe("quote_tagger")
        self._detector = self._nlp.create_pipe("mention_detector")
        self._folder, self._files = resolver.files, _files_by_id(resolver.files)
        settings = deepcopy(resolver.settings)
        if resolver.files:
            settings |= {"source": "offsets", "key": _EXTENSION}
        self._resolver = self._nlp.create_pipe(resolver.factory, config=settings)

    def __call__(self, text: Text, quotes: list[QuoteData]) -> Candidates:
        doc = Doc(self._nlp.vocab, *_tokens(text.doc))
        self._tagger.set_annotations(doc, text.reading)
        write_quotes(doc, quotes)
        if self._folder:
            doc._.set(_EXTENSION, self._stored_chains(text))
        mentions = FOUND_MENTIONS.get(self._detector(doc), "the study")
        entities = make_entities(mentions, read_chains(self._resolver(doc)))
        return Candidates(mentions, entities, CANDIDATES)

    def _stored_chains(self, text: Text) -> Any:
        if (path := self._files.get(text.id)) is None:
            missing = f"{self._folder} has no {text.id}.json or {text.id}.xml"
            if not self._files:
                raise FileNotFoundError(f"{missing}.")
            print(f"{missing}, so that text has no chains.", file=sys.stderr)
            return []
        whole = text.doc.user_data.get(UNCUT, text.gold.text)
        chains: Any = srsly.read_json(path) if path.suffix == ".json" else read_corenlp(path, whole)
        if UNCUT not in text.doc.user_data:
            return chains
        return [[place for place in chain if place[1] <= len(text.gold.text)] for chain in chains]


def _tokens(doc: Doc) -> tuple[list[str], list[bool]]:
    return [token.text for token in doc], [bool(token.whitespace_) for token in doc]


def _files_by_id(folder: Path | None) -> dict[str, Path]:
    paths = sorted(folder.rglob("*")) if folder else []
    return {p.name.removesuffix(s): p for p in paths for s in _SUFFIXES if p.name.endswith(s)}
