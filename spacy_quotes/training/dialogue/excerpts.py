"""Short passages of novels as texts of their own, since many texts are a few lines long."""

from __future__ import annotations

import random
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from ...corpora.gold import DIRECT_QUOTES, gold_doc
from ...results.labels import Offsets
from ...results.storage import QuoteData, SpeakerData, read_quotes, read_speakers, write_quotes
from ...tagging.tagger import read
from ..texts import Text

_PER_NOVEL = 110
_LONGEST = 800  # characters
_WITH_STRANGERS = 0.04  # the share kept of passages that do not name every speaker


def excerpts(novel: Text, rng: random.Random) -> Iterator[Text]:
    quotes, speakers, layout = (
        read_quotes(novel.gold),
        read_speakers(novel.gold),
        novel.reading.layout,
    )
    starts, made = [quote.start for quote in quotes], 0
    for first in rng.sample(range(len(layout.paragraphs)), len(layout.paragraphs)):
        paragraphs = layout.paragraphs[first : first + rng.randint(2, 9)]
        start = paragraphs[0][0]
        end = max((end for _, end in paragraphs if end - start <= _LONGEST), default=start)
        own = [
            q for q in quotes[bisect_left(starts, start) : bisect_left(starts, end)] if q.end <= end
        ]
        text = layout.text[start:end]
        if made == _PER_NOVEL or all(quote.sources for quote in own):
            continue
        if (
            all(_is_present(text, quote, speakers) for quote in own)
            or rng.random() < _WITH_STRANGERS
        ):
            doc = gold_doc(
                text, id=novel.gold.user_data["id"], genre="fiction", complete=[DIRECT_QUOTES]
            )
            moved = [replace(q, pieces=_moved(q.pieces, start), cues=[], sources=[]) for q in own]
            write_quotes(doc, moved, [replace(speaker, mentions=[]) for speaker in speakers])
            made += 1
            yield Text(doc, read(text))


def _is_present(text: str, quote: QuoteData, speakers: list[SpeakerData]) -> bool:
    if quote.speaker is None:
        return False
    speaker = speakers[quote.speaker]
    return any(alias in text for alias in (speaker.name, *speaker.aliases))


def _moved(spans: list[Offsets], by: int) -> list[Offsets]:
    return [(start - by, end - by) for start, end in spans]
