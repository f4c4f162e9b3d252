"""Cuts a corpus down to a budget of tokens, keeping the openings of its texts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from spacy.tokens import Doc

from ...corpora.gold import gold_doc
from ...layout.paragraphs import split_paragraphs
from ...results.storage import read_chains, read_quotes, read_speakers, write_chains, write_quotes

UNCUT = "uncut"  # where an excerpt's user_data has the whole text
_SHORTEST_EXCERPT = 4000  # tokens; a small budget takes fewer texts, not scraps of them all


def with_speakers(docs: Iterable[Doc]) -> list[Doc]:
    return [doc for doc in docs if any(quote.speaker is not None for quote in read_quotes(doc))]


def excerpts(docs: list[Doc], budget: int | None) -> list[Doc]:
    """About `budget` tokens in all, in equal shares. None keeps everything."""
    if budget is None or sum(map(len, docs)) <= budget:
        return docs
    share, kept = min(max(budget // len(docs), _SHORTEST_EXCERPT), budget), []
    for doc in docs:
        if budget <= 0:
            break
        kept.append(opening(doc, share))
        budget -= len(kept[-1])
    return kept


def opening(doc: Doc, tokens: int) -> Doc:
    """Up to the end of the paragraph that holds the last of these tokens, with its labels."""
    if len(doc) <= tokens:
        return doc
    text, reached = doc.text, doc[tokens - 1].idx
    cut = next((end for _, end in split_paragraphs(text) if end > reached), len(text))
    short = gold_doc(text[:cut], id="", genre="", complete=[])
    short.user_data = {UNCUT: text} | doc.user_data
    quotes = [
        quote
        for quote in read_quotes(doc)
        if all(end <= cut for _, end in quote.pieces + quote.cues + quote.sources)
    ]
    speakers = [
        replace(speaker, mentions=[(start, end) for start, end in speaker.mentions if end <= cut])
        for speaker in read_speakers(doc)
    ]
    write_quotes(short, quotes, speakers)
    write_chains(short, ([m for m in chain if m.end <= cut] for chain in read_chains(doc)))
    return short
