"""How mentions stand to quotes, to the cast and to each other."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from ..detection.sources import RELATIVE_PRONOUNS
from ..english.names import parse_name
from ..english.words import word_set
from ..results.cast import Character
from ..results.storage import QuoteData
from ..tagging.reading import Reading
from .attributes import extent, find_head
from .cast_index import cast_index
from .mention import Mention, Mentions

_APPOSITION_REACH = 14  # words
_AUTHORED = re.compile(r"(\s+\w+){0,3}\s+(by|from)\s+(the\s+)?")
PARTS_THAT_SPEAK = ("voice", "tone", "tones", "whisper", "lips")


def relate(
    reading: Reading, cast: list[Character], quotes: list[QuoteData], mentions: list[Mention]
) -> Mentions:
    mentions = sorted(mentions, key=lambda mention: (mention.start, -mention.end))
    for index, mention in enumerate(mentions):
        mention.index = index
        mention.apposition = _apposition(reading, mention, mentions[max(index - 5, 0) : index])
    _mark_quoted(reading, quotes, mentions)
    _mark_cast(cast, mentions)
    firsts = [mention.first for mention in mentions]
    sources = [source_mention(reading, quote, mentions, firsts) for quote in quotes]
    return Mentions(reading, cast, quotes, mentions, sources)


def source_mention(
    reading: Reading, quote: QuoteData, mentions: list[Mention], firsts: list[int]
) -> Mention | None:
    """The mention at the head of the quote's source, or the one that its "who" stands for."""
    if quote.source is None:
        return None
    first, stop = reading.word_range(*quote.source)
    if stop - first == 1 and reading.form(first) in RELATIVE_PRONOUNS:
        before = mentions[max((at := bisect_left(firsts, first)) - 4, 0) : at]
        near = [m for m in before if m.stop <= first and m.sentence == reading.sentences[first]]
        is_who = reading.form(first).startswith("who")
        fitting = [m for m in near if (m.kind == "person") == is_who and m.role != "possessor"]
        return max(fitting or near, key=lambda m: m.stop, default=None)
    head = find_head(reading, first, stop)
    inside = mentions[max(bisect_left(firsts, first) - 2, 0) : bisect_left(firsts, stop)]
    titled = (m for m in inside if m.title and head < m.first <= head + 3)
    own = next((m for m in reversed(inside) if m.first <= head < m.stop), next(titled, None))
    others = [m for m in inside if first <= m.head < stop and m.head != head]
    if reading.form(head).lower() in PARTS_THAT_SPEAK:  # "Ann's voice", "the voice of Ann"
        return next((m for m in others if m.kind == "person"), own)
    if own and own.form == "description" and reading.form(head) in word_set("document_nouns"):
        return next((m for m in others if _is_author(reading, m, head)), own)
    return own


def _is_author(reading: Reading, mention: Mention, document: int) -> bool:
    """A document stands for whoever it is by: "her letter", "a report by the Harbour Board"."""
    if mention.head < document:  # but "her lawyer's letter" is not hers
        between = reading.words.forms[mention.stop + 1 : document]
        return mention.role == "possessor" and "'" not in between
    start = mention.start - len(mention.title) - 1 if mention.title else mention.start
    is_by = _AUTHORED.fullmatch(reading.layout.text, reading.words.ends[document], start)
    return bool(is_by and mention.name) and reading.form(mention.stop) != "'"


def _apposition(reading: Reading, mention: Mention, before: list[Mention]) -> Mention | None:
    """ "Judith Amory, the mayor" and "the mayor of Port Ellery, Judith Amory"."""
    comma = mention.first - 1 - len((mention.title or "").split())
    if mention.form == "pronoun" or mention.vocative or reading.form(comma) not in (",", "(", "—"):
        return None
    for other in reversed(before):
        if other.sentence != mention.sentence or comma - other.stop > _APPOSITION_REACH:
            return None
        if {other.form, mention.form} != {"name", "description"} or other.kind != mention.kind:
            continue
        if other.plural or mention.plural or other.vocative or other.stop > comma:
            continue
        between = reading.words.forms[other.stop : comma]
        after_age = len(between) == 2 and between[0] == "," and between[1].isdigit()
        adjacent = not between or after_age or extent(reading, other) == comma
        if mention.role == "appositive" and (
            adjacent or (other.form == "description" and other.role != "possessor")
        ):
            return other
    return None


def _mark_quoted(reading: Reading, quotes: list[QuoteData], mentions: list[Mention]) -> None:
    pieces = sorted((*piece, n) for n, quote in enumerate(quotes) for piece in quote.pieces)
    starts = [start for start, _, _ in pieces]
    for mention in mentions:
        place = bisect_right(starts, mention.start) - 1
        mention.quote = None
        if place >= 0 and mention.start < pieces[place][1]:
            quote = pieces[place][2]
            if quotes[quote].type == "direct" or reading.layout.stretch_at(mention.start):
                mention.quote = quote


def _mark_cast(cast: list[Character], mentions: list[Mention]) -> None:
    members = cast_index(cast).by_name
    for mention in mentions if cast else ():
        # "A man" in a cast is one particular man, whom these words alone do not pick out.
        if mention.form != "pronoun" and mention.definite is not False:
            mention.members = tuple(members.get(parse_name(mention.text), ()))
