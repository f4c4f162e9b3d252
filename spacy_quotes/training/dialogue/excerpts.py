"""Short passages as texts of their own, since many texts are a few lines long."""

from __future__ import annotations

import random
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from ...corpora.gold import gold_doc
from ...results.labels import Offsets
from ...results.storage import QuoteData, SpeakerData, read_quotes, read_speakers, write_quotes
from ...tagging.tagger import read
from ..texts import Text

_PER_NOVEL, _PER_ARTICLE = 110, 3
_LONGEST = 800  # characters
_WITH_STRANGERS = 0.1  # the share kept of passages that do not name every speaker


def excerpts(text: Text, rng: random.Random) -> Iterator[Text]:
    if text.gold._.characters:
        yield from _passages(text, rng)
    elif not text.is_fiction:
        yield from _openings(text, rng)


def _openings(article: Text, rng: random.Random) -> Iterator[Text]:
    """With a paragraph for each quote that follows its tag, as British papers set them."""
    layout, quotes = article.reading.layout, read_quotes(article.gold)
    starts = {start for quote in quotes if quote.speaker is not None for start, _ in quote.pieces}
    text, ends = layout.text, []
    for stretch in layout.stretches:
        paragraph = layout.paragraph_at(stretch.start)
        follows_tag = text[stretch.before - 2 : stretch.before] == ". "
        ends_paragraph = stretch.after == layout.paragraphs[paragraph][1]
        is_quote = stretch.before in starts or stretch.start in starts
        if is_quote and follows_tag and ends_paragraph:
            # A paragraph separator in place of the space keeps the offsets.
            text = f"{text[: stretch.before - 1]}\u2029{text[stretch.before :]}"
            ends.append(layout.paragraphs[: paragraph + rng.randint(2, 3)][-1][1])
    for end in ends[:_PER_ARTICLE]:
        yield _excerpt(article, text[:end], [quote for quote in quotes if quote.end <= end])


def _excerpt(whole: Text, text: str, quotes: list[QuoteData]) -> Text:
    about = {key: whole.gold.user_data.get(key, "") for key in ("id", "genre", "complete")}
    doc = gold_doc(text, **about)
    bare = [replace(quote, cues=[], sources=[]) for quote in quotes]
    write_quotes(doc, bare, [replace(each, mentions=[]) for each in read_speakers(whole.gold)])
    return Text(doc, read(text))


def _passages(novel: Text, rng: random.Random) -> Iterator[Text]:
    """A few paragraphs each, with at least one quote that has no tag."""
    quotes, speakers = read_quotes(novel.gold), read_speakers(novel.gold)
    layout = novel.reading.layout
    starts, made = [quote.start for quote in quotes], 0
    for first in rng.sample(range(len(layout.paragraphs)), len(layout.paragraphs)):
        paragraphs = layout.paragraphs[first : first + rng.randint(2, 9)]
        start = paragraphs[0][0]
        end = max((end for _, end in paragraphs if end - start <= _LONGEST), default=start)
        if made == _PER_NOVEL:
            return
        begun = quotes[bisect_left(starts, start) : bisect_left(starts, end)]
        own = [quote for quote in begun if quote.end <= end]
        if all(quote.sources for quote in own):
            continue
        text = layout.text[start:end]
        names_all = all(_is_present(text, quote, speakers) for quote in own)
        if names_all or rng.random() < _WITH_STRANGERS:
            made += 1
            yield _excerpt(novel, text, [replace(q, pieces=_moved(q.pieces, start)) for q in own])


def _is_present(text: str, quote: QuoteData, speakers: list[SpeakerData]) -> bool:
    if quote.speaker is None:
        return False
    speaker = speakers[quote.speaker]
    return any(alias in text for alias in (speaker.name, *speaker.aliases))


def _moved(spans: list[Offsets], by: int) -> list[Offsets]:
    return [(start - by, end - by) for start, end in spans]
