"""Short passages as texts of their own, since many texts are a few lines long."""

from __future__ import annotations

import random
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...corpora.gold import gold_doc
from ...results.labels import Offsets
from ...results.storage import QuoteData, SpeakerData, read_quotes, read_speakers, write_quotes
from ...tagging.tagger import read
from ..texts import Text

_PER_NOVEL, _PER_QUOTE, _PER_ARTICLE = 90, 0.08, 4
_LONGEST = 800  # characters
_WITH_STRANGERS = 0.15  # the share kept of passages that do not name every speaker


def excerpts(text: Text, rng: random.Random) -> Iterator[Text]:
    if text.gold._.characters:
        yield from _of_story(text, rng)
    elif not text.is_fiction:
        yield from islice(_of_article(text, rng), _PER_ARTICLE)


def _of_article(article: Text, rng: random.Random) -> Iterator[Text]:
    """The paragraphs around speech that follows its tag, which gets a paragraph of its own, as
    British papers set it."""
    layout, quotes = article.reading.layout, read_quotes(article.gold)
    speakers, starts = read_speakers(article.gold), {s for q in quotes for s, _ in q.pieces}
    tagged = {layout.paragraph_at(start) for quote in quotes for start, _ in quote.sources}
    for stretch in layout.stretches:
        place, cut = layout.paragraph_at(stretch.start), stretch.before
        follows_tag = layout.text[cut - 2 : cut] == ". " and place in tagged
        stands_alone = cut == layout.paragraphs[place][0] and place not in tagged
        is_last = stretch.after == layout.paragraphs[place][1]
        if not (is_last and (follows_tag or stands_alone) and starts & {cut, stretch.start}):
            continue
        first = max(place - stands_alone - rng.randint(0, 1), 0)
        around = layout.paragraphs[first : place + rng.randint(1, 3)]
        start, end = around[0][0], around[-1][1]
        # A paragraph separator in place of the space keeps the offsets.
        gap = "\u2029" if follows_tag else layout.text[cut - 1]
        text = layout.text[start : cut - 1] + gap + layout.text[cut:end]
        own = [quote for quote in quotes if start <= quote.start and quote.end <= end]
        if own and cut > start and all(_is_present(text, quote, speakers) for quote in own):
            yield _excerpt(article, text, [replace(q, pieces=_moved(q.pieces, start)) for q in own])


def _excerpt(whole: Text, text: str, quotes: list[QuoteData]) -> Text:
    about = {key: whole.gold.user_data.get(key, "") for key in ("id", "genre", "complete")}
    doc = gold_doc(text, **about)
    bare = [replace(quote, cues=[], sources=[]) for quote in quotes]
    write_quotes(doc, bare, [replace(each, mentions=[]) for each in read_speakers(whole.gold)])
    return Text(doc, read(text, whole.reading.models))


def _of_story(novel: Text, rng: random.Random) -> Iterator[Text]:
    """A few paragraphs each, with at least one quote that has no tag."""
    quotes, speakers = read_quotes(novel.gold), read_speakers(novel.gold)
    layout = novel.reading.layout
    starts, made = [quote.start for quote in quotes], 0
    for first in rng.sample(range(len(layout.paragraphs)), len(layout.paragraphs)):
        paragraphs = layout.paragraphs[first : first + rng.randint(2, 9)]
        start = paragraphs[0][0]
        end = max((end for _, end in paragraphs if end - start <= _LONGEST), default=start)
        if made >= min(_PER_NOVEL, _PER_QUOTE * len(quotes)):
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
