"""LitBank: the openings of novels, with mentions, chains and quotes.

It is tokenised and has no paragraphs, so the text is put together again. A paragraph is taken to
end after a sentence that ends with a closing mark, and before one that starts with an opening mark
unless the sentence before it holds a quote's tag.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc

from ..results.labels import Label, Offsets, write_labels
from ..results.storage import MENTIONS, QuoteData, SpeakerData, write_chains, write_quotes
from .gold import ASSETS, CHAINS, DIRECT_QUOTES, gold_doc, split_names

Position = tuple[int, int]  # sentence and token

_KINDS = {"PER": "person", "ORG": "organization"}
_FORMS = {"PROP": "name", "NOM": "description", "PRON": "pronoun"}
_JOINS_LEFT = re.compile(r"[,.;:!?)\]”’]+|['’](s|S|d|m|ll|re|ve)|n['’]t|--|—")
_JOINS_RIGHT = re.compile(r"[(\[“‘]|--|—")
_MARKS = ('"', "'", "“", "”", "‘", "’", "``", "''", "`")


def read(root: Path, split: str, assets: Path = ASSETS) -> Iterator[Doc]:
    for name in split_names("litbank", split, assets):
        yield _excerpt(root / "litbank", name)


def _excerpt(folder: Path, name: str) -> Doc:
    lines = (folder / "coref/tsv" / f"{name}.txt").read_text("utf8").splitlines()
    rows = _rows(folder / "coref/tsv" / f"{name}.ann")
    quote_rows = _rows(folder / "quotations/tsv" / f"{name}.ann")
    bounds = {row[1]: _positions(row) for row in quote_rows if row[0] == "QUOTE"}
    sentences = [line.split(" ") for line in lines]
    text, at = _detokenise(sentences, list(bounds.values()))

    mentions = {}
    for row in rows:
        if row[0] == "MENTION":
            first, last = _positions(row)
            label = f"{_KINDS.get(row[7], 'other')} {_FORMS[row[8]]}"
            mentions[row[1]] = Label(at[first][0], at[last][1], label)
    entity_of = {row[1]: row[2] for row in rows if row[0] == "COREF"}
    chains = defaultdict(list)
    for key, mention in mentions.items():
        chains[entity_of.get(key, key)].append(mention)

    speaker_of = {row[1]: row[2] for row in quote_rows if row[0] == "ATTRIB"}
    entities = list(dict.fromkeys(speaker_of.values()))
    quotes = []
    for key, (first, last) in bounds.items():
        inner = re.search(r"[^\s\"'“‘`].*[^\s\"'”’]|\w", text[at[first][0] : at[last][1]], re.S)
        if inner:
            piece = at[first][0] + inner.start(), at[first][0] + inner.end()
            speaker = entities.index(speaker_of[key]) if key in speaker_of else None
            quotes.append(QuoteData("direct", [piece], speaker=speaker))

    doc = gold_doc(text, id=name, genre="fiction", complete=[DIRECT_QUOTES, CHAINS])
    speakers = [_speaker(text, entity, sorted(chains.get(entity, []))) for entity in entities]
    write_quotes(doc, sorted(quotes, key=lambda quote: quote.start), speakers)
    write_labels(doc, {MENTIONS: sorted(mentions.values())})
    write_chains(doc, chains.values())
    return doc


def _speaker(text: str, entity: str, chain: list[Label]) -> SpeakerData:
    names = [text[m.start : m.end].split(",")[0] for m in chain if m.name == "person name"]
    name = max(names, key=len, default=entity.rpartition("-")[0].replace("_", " "))
    aliases = sorted(set(names) - {name})
    return SpeakerData(name, bool(names), aliases=aliases, mentions=[m.offsets for m in chain])


def _detokenise(
    sentences: list[list[str]], quotes: list[tuple[Position, Position]]
) -> tuple[str, dict[Position, Offsets]]:
    opening, closing = {first for first, _ in quotes}, {last for _, last in quotes}
    text, at, joins_next, in_marks, tagged = "", {}, True, False, False
    for s, tokens in enumerate(sentences):
        after_quote = s and (s - 1, len(sentences[s - 1]) - 1) in closing
        if text and not tokens[0].islower() and (after_quote or ((s, 0) in opening and not tagged)):
            text, joins_next = text + "\n\n", True
        tagged = any((s, t) in closing for t in range(len(tokens)))
        for t, token in enumerate(tokens):
            opens = closes = False
            if token in _MARKS and ((s, t) in opening or (s, t) in closing):
                opens, closes = (s, t) in opening, (s, t) in closing
                in_marks = opens and token == '"'
                if token in "“”":  # some point the wrong way
                    token = "“" if opens else "”"
            elif token == '"':
                opens, closes, in_marks = not in_marks, in_marks, not in_marks
            elif token == "'":
                closes = t > 0 and (tokens[t - 1].endswith("s") or not tokens[t - 1].isalnum())
                opens = not closes
            if not (joins_next or closes or _JOINS_LEFT.fullmatch(token)):
                text += " "
            at[s, t] = len(text), len(text) + len(token)
            text += token
            joins_next = opens or bool(_JOINS_RIGHT.fullmatch(token))
    return text, at


def _positions(row: list[str]) -> tuple[Position, Position]:
    return (int(row[2]), int(row[3])), (int(row[4]), int(row[5]))


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf8").splitlines() if line]
