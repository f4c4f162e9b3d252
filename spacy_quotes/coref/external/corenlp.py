"""Reads the chains in Stanford CoreNLP's XML output."""

from __future__ import annotations

import gzip
from bisect import bisect_left
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ...results.labels import Offsets

_LEAST_AGREEMENT = 0.9  # CoreNLP respells a few words


def read_corenlp(xml: str | Path, text: str) -> list[list[Offsets]]:
    """Chains as offsets in `text`. `xml` is the XML itself, or a file that may be gzipped."""
    document = _parse(xml).find("document")
    if document is None or document.find("sentences") is None:
        raise ValueError("This is not CoreNLP's XML: it has no <document> with <sentences>.")
    tokens = _tokens(document, text)
    chains = document.iterfind("coreference/coreference")
    return [[_mention(each, tokens) for each in chain.iterfind("mention")] for chain in chains]


def _parse(xml: str | Path) -> Element:
    if not isinstance(xml, str | Path):
        raise ValueError(f"CoreNLP's output must be XML or a path, not {type(xml).__name__}.")
    try:
        if isinstance(xml, str) and xml.lstrip("\ufeff \r\n").startswith("<"):
            return ElementTree.fromstring(xml.lstrip("\ufeff \r\n"))
        data = Path(xml).read_bytes()
        return ElementTree.fromstring(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)
    except (ElementTree.ParseError, gzip.BadGzipFile, EOFError) as error:
        raise ValueError(f"CoreNLP's XML cannot be read: {error}.") from None


def _tokens(document: Element, text: str) -> dict[tuple[int, int], Offsets]:
    """By the numbers of sentence and token, which count from 1."""
    # Java counts a character beyond the basic plane, such as an emoji, twice.
    wide = [at + n for n, at in enumerate(at for at, c in enumerate(text) if ord(c) > 0xFFFF)]
    tokens, agreements = {}, []
    for s, sentence in enumerate(document.iterfind("sentences/sentence"), 1):
        for t, token in enumerate(sentence.iterfind("tokens/token"), 1):
            units = _number(token, "CharacterOffsetBegin"), _number(token, "CharacterOffsetEnd")
            start, end = (at - bisect_left(wide, at) for at in units)
            tokens[s, t] = start, end
            if (word := token.findtext("word", "")).isalnum():
                agreements.append(word == text[start:end])
    if sum(agreements) < _LEAST_AGREEMENT * len(agreements):
        raise ValueError(
            f"CoreNLP's XML was made from another text: only {sum(agreements)} of its "
            f"{len(agreements)} words are at their offsets in this one."
        )
    return tokens


def _mention(mention: Element, tokens: dict[tuple[int, int], Offsets]) -> Offsets:
    sentence, first, stop = (_number(mention, tag) for tag in ("sentence", "start", "end"))
    if (sentence, first) not in tokens or (sentence, stop - 1) not in tokens:
        raise ValueError(
            f"CoreNLP's XML has a mention at tokens {first} to {stop} of sentence {sentence}, "
            "and no such tokens."
        )
    return tokens[sentence, first][0], tokens[sentence, stop - 1][1]


def _number(element: Element, tag: str) -> int:
    if not (value := element.findtext(tag, "").strip()).isdecimal():
        raise ValueError(f"CoreNLP's XML has a <{element.tag}> without a number in <{tag}>.")
    return int(value)
