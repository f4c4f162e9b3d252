"""Fits the detector's choices on the texts that are held out, where the encoder errs as in use."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from spacy.tokens import Doc

from ..corpora.gold import ATTRIBUTIONS, OPTIONAL, SPEECH, has_all, read_docs
from ..detection.choosing import MODEL, Features, choose
from ..detection.cues import cue_options
from ..detection.narration import Narration
from ..detection.pieces import Piece, Range, find_pieces
from ..detection.sources import source_options
from ..detection.speech import speech_features
from ..results.labels import Offsets
from ..results.storage import QuoteData, read_quotes
from ..tagging.reading import Reading
from ..tagging.tagger import read
from ..weights import use_models
from .choices import Option, either, fit_choice
from .held_out import is_held_out

logger = logging.getLogger(__name__)

_OPENING = 120_000  # characters of a novel; more would outweigh the news


class _Example(NamedTuple):
    narration: Narration
    piece: Piece
    gold: QuoteData | None
    is_judged: bool  # whether the labels say if it is a quote


def train_detector(corpus: Path, output: Path) -> None:
    """Fit on the held-out Docs in CORPUS, with the encoder in OUTPUT or else the shipped one."""
    use_models(output)
    docs = (doc for doc in read_docs(corpus) if is_held_out(doc))
    examples = [example for doc in docs for example in _examples(doc)]
    srsly.write_json(output / MODEL, fit(examples))


def fit(examples: list[_Example]) -> dict[str, dict[str, float]]:
    """Each choice learns from what the one before it chooses."""
    cues = [cue_options(each.narration, each.piece) for each in examples]
    weights = {"cue": _fit_link(examples, cues, "cues")}
    chosen = [choose(options, weights["cue"])[0] for options in cues]
    sources = [source_options(*each[:2], cue) for each, cue in zip(examples, chosen, strict=True)]
    weights["source"] = _fit_link(examples, sources, "sources")
    judged = [
        either(
            speech_features(*each[:2], cue, choose(options, weights["source"])[0]), bool(each.gold)
        )
        for each, cue, options in zip(examples, chosen, sources, strict=True)
        if each.is_judged
    ]
    return weights | {"speech": fit_choice(judged)}


def _fit_link(
    examples: list[_Example], options: list[dict[Range | None, Features]], field: str
) -> dict[str, float]:
    choices: list[list[Option]] = []
    for (narration, piece, gold, _), own in zip(examples, options, strict=True):
        # PDNC has tags that could not be placed.
        if gold is None or (not gold.cues and gold.evidence in ("explicit", "anaphoric")):
            continue
        wanted = _in_paragraph(narration.reading, piece, getattr(gold, field))
        choices.append([(features, _fits(each, wanted)) for each, features in own.items()])
    weights = fit_choice(choices)
    right = [own[choose(dict(enumerate(f for f, _ in own)), weights)[0]][1] for own in choices]
    logger.info("%s: %.1f%% of %d are right", field, 100 * np.mean(right), len(right))
    return weights


def _in_paragraph(reading: Reading, piece: Piece, spans: list[Offsets]) -> list[Range]:
    """A tag in another paragraph is the piece's own only if it leads into it."""
    ranges = [reading.word_range(*span) for span in spans]
    own = reading.paragraphs[piece.first]
    near = (own, own - (reading.form(piece.first - 1) in (":", ",")))
    return [each for each in ranges if reading.paragraphs[each[0]] in near]


def _fits(option: Range | None, wanted: list[Range]) -> bool:
    return any(option[0] < b and a < option[1] for a, b in wanted) if option else not wanted


def _examples(doc: Doc) -> Iterator[_Example]:
    quotes = [quote for quote in read_quotes(doc) if quote.end <= _OPENING]
    if not has_all(doc, SPEECH) and not any(quote.cues for quote in quotes):
        return
    reading = read(doc.text[:_OPENING])
    owners = np.full(len(reading.words.forms), len(quotes))
    for number in sorted(range(len(quotes)), key=lambda n: quotes[n].end - quotes[n].start):
        for span in quotes[number].pieces:
            owners[slice(*reading.word_range(*span))] = number
    pieces = find_pieces(reading)
    narration = Narration(reading, pieces)
    for piece in (piece for piece in pieces if not piece.turn):
        inner = piece.type == "direct" and piece.stop - piece.first > 2  # without its marks
        number = int(np.bincount(owners[piece.first + inner : piece.stop - inner]).argmax())
        gold = quotes[number] if number < len(quotes) else None
        is_judged = gold.evidence != OPTIONAL if gold else has_all(doc, ATTRIBUTIONS)
        yield _Example(narration, piece, gold, is_judged)
