"""The `mention_detector` component."""

from __future__ import annotations

from collections.abc import Iterable

from spacy.tokens import Doc

from ..detection.sources import RELATIVE_PRONOUNS
from ..results.cast import Character, parse_cast
from ..results.labels import Label, write_labels
from ..results.storage import MENTIONS, QUOTES, QuoteData, read_quotes
from ..results.transient import missing_stage
from ..stage import Stage
from ..tagging.reading import READINGS, Reading, Tag
from .attributes import find_head, make_mention, mention_at
from .mention import FOUND_MENTIONS, Mentions
from .phrases import find_phrases
from .relations import relate

_ENTITY_KINDS = {"PERSON": "person", "PER": "person", "ORG": "organization"}


class MentionDetector(Stage):
    """Finds the people and organizations that a text mentions, and whatever else is a source."""

    def predict(self, doc: Doc) -> Mentions:
        reading = READINGS.get(doc, self.name)
        if QUOTES not in doc.spans:
            raise missing_stage(self.name, "quote_detector")
        entities = [
            Tag(*reading.word_range(entity.start_char, entity.end_char), kind)
            for entity in doc.ents
            if (kind := _ENTITY_KINDS.get(entity.label_)) and reading.words.forms
        ]
        return find_mentions(reading, read_quotes(doc), parse_cast(doc._.characters), entities)

    def set_annotations(self, doc: Doc, prediction: Mentions) -> None:
        FOUND_MENTIONS.put(doc, prediction)
        write_labels(doc, {MENTIONS: [mention.label for mention in prediction.all]})


def find_mentions(
    reading: Reading, quotes: list[QuoteData], cast: list[Character], entities: Iterable[Tag] = ()
) -> Mentions:
    sources = sorted({reading.word_range(*quote.source) for quote in quotes if quote.source})
    phrases = find_phrases(reading, cast, entities, {stop - 1 for _, stop in sources})
    mentions = [make_mention(reading, phrase) for phrase in phrases]
    covered = {
        n
        for m in mentions
        for n in range(m.first - 2 * bool(m.title), m.stop)
        if m.form == "name" or n == m.head
    }
    for first, stop in sources:  # a poll or a letter can be a source too
        head = find_head(reading, first, stop)
        if head not in covered and reading.form(head) not in RELATIVE_PRONOUNS:
            mentions.append(mention_at(reading, reading.offsets(first, head + 1)))
            covered.add(head)
    return relate(reading, cast, quotes, mentions)


def given_mentions(
    reading: Reading, quotes: list[QuoteData], cast: list[Character], labels: Iterable[Label]
) -> Mentions:
    """Mentions whose places are known already, such as a corpus's or another resolver's."""
    unique = {label.offsets: label.name for label in labels}
    return relate(reading, cast, quotes, [mention_at(reading, *each) for each in unique.items()])
