"""Merges a Doc's gold labels and the teacher's parse into a target for each word and head."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ...corpora.gold import ATTRIBUTIONS, CHAINS, DIRECT_QUOTES, OPTIONAL, SPEECH, has_all
from ...corpora.labelling.finding import gap
from ...english.names import PRONOUN_GENDERS
from ...english.words import word_table
from ...layout import Layout
from ...results.labels import Offsets, read_labels
from ...results.storage import TAGS, QuoteData, read_chains, read_quotes, read_speakers
from ...tagging.heads import HEADS, LINKS
from ...tagging.words import CLOSE, IN_MARKS, IN_UNCLOSED_MARKS, OPEN, Words, split_words
from . import phrases
from .labelled_phrases import corrected

UNKNOWN = -100
_NOTHING = -1  # the target of a link that has none
_BESIDE_NAME = 30  # characters
_QUOTED = IN_MARKS | IN_UNCLOSED_MARKS


@dataclass
class Targets:
    words: Words
    # For each head, a label. For each link, the number of the span that a word "wants" or "is".
    labels: dict[str, np.ndarray]
    entities: np.ndarray  # who a mention's head, or a quote's opening mark, stands for
    all_entities: bool  # whether a mention with no antecedent is known to have none

    @classmethod
    def unlabelled(cls, words: Words, all_entities: bool = False) -> Targets:
        rows = [*HEADS, *(f"{side} {link}" for link in LINKS for side in ("wants", "is"))]
        labels = {row: np.full(len(words.forms), UNKNOWN) for row in rows}
        return cls(words, labels, np.full(len(words.forms), UNKNOWN), all_entities)

    def within(self, start: int, end: int) -> slice:
        return slice(bisect_right(self.words.ends, start), bisect_left(self.words.starts, end))

    def set_word(self, head: str, offsets: Offsets, label: str | None) -> None:
        self.labels[head][self.within(*offsets)] = HEADS[head].index(label) if label else UNKNOWN

    def set_span(self, head: str, offsets: Offsets, label: str) -> None:
        row = self.labels[head][self.within(*offsets)]
        row[:] = HEADS[head].index(f"I-{label}")
        row[:1] = HEADS[head].index(f"B-{label}")

    def set_link(self, link: str, offsets: Offsets, target: Offsets | None) -> None:
        self.labels[f"wants {link}"][self.within(*offsets)] = target[0] if target else _NOTHING
        if target:
            self.labels[f"is {link}"][self.within(*target)] = target[0]


def make_targets(gold: Doc, parsed: Doc) -> Targets:
    layout = Layout(gold.text)
    targets = Targets.unlabelled(split_words(layout), has_all(gold, CHAINS))
    quotes = read_quotes(gold)
    if has_all(gold, ATTRIBUTIONS):
        _set_attributions(targets, quotes)
    elif has_all(gold, DIRECT_QUOTES) and any(quote.cues for quote in quotes):
        _set_dialogue(targets, quotes, layout)
    _set_sources(targets, gold, parsed, quotes)
    _set_speech(targets, quotes)
    if has_all(gold, SPEECH) and gold.user_data["genre"] == "news":
        _set_jobs(targets, gold)
    _set_syntax(targets, gold, parsed)
    _set_phrases(targets, gold, parsed, quotes)
    _set_entities(targets, gold, parsed, quotes)
    _set_vocatives(targets, gold)
    return targets


def chain_targets(gold: Doc) -> Targets:
    """Targets for a passage that has only chains, whose mentions end with their heads."""
    targets = Targets.unlabelled(split_words(Layout(gold.text)), all_entities=True)
    is_fiction = gold.user_data["genre"] == "fiction"
    for entity, chain in enumerate(read_chains(gold)):
        is_person = is_fiction or any(gold.text[m.start : m.end] in ("he", "she") for m in chain)
        for mention in chain:
            targets.entities[targets.within(mention.end - 1, mention.end)] = entity
            if mention.name == "other description":
                targets.set_word("description", mention.offsets, "O")
            elif mention.name == "other name" and is_fiction:
                targets.set_span("name", mention.offsets, "other")
            elif mention.name == "person name" and is_person:
                targets.set_span("name", _without_honorifics(targets, mention.offsets), "person")
    _set_genders(targets)
    return targets


def _without_honorifics(targets: Targets, offsets: Offsets) -> Offsets:
    words, inside = targets.words, targets.within(*offsets)
    titles = word_table("honorifics").keys() | {"."}
    starts = zip(words.forms[inside], words.starts[inside], strict=True)
    return next((at for form, at in starts if form.lower() not in titles), offsets[1]), offsets[1]


def _set_attributions(targets: Targets, quotes: list[QuoteData]) -> None:
    targets.labels["attribution"][:] = 0
    # The longest last, so that a quote hides the attributions inside it.
    for quote in sorted(quotes, key=lambda quote: quote.end - quote.start):
        _set_quote(targets, quote)


def _set_quote(targets: Targets, quote: QuoteData) -> None:
    forms, starts, ends = targets.words.forms, targets.words.starts, targets.words.ends
    for label, spans in (("source", quote.sources), ("cue", quote.cues)):
        for offsets in spans:
            targets.set_span("attribution", offsets, label)
    for piece in quote.pieces:
        inside = targets.within(*piece)
        first, last = inside.start, inside.stop - 1
        if first <= last:  # corpora differ on whether content takes in its marks; here it does
            first -= first > 0 and forms[first - 1] == OPEN
            last += forms[last + 1 : last + 2] == [CLOSE]
            last += 2 * (forms[last + 1 : last + 3] in ([",", CLOSE], [".", CLOSE]))
            content = starts[first], ends[last]
            targets.set_span("attribution", content, "content")
            if quote.cues or quote.evidence not in ("explicit", "anaphoric"):  # PDNC's lost tags
                targets.set_link("cue", content, quote.cue)


def _set_sources(targets: Targets, gold: Doc, parsed: Doc, quotes: list[QuoteData]) -> None:
    """Words that know their cue point at the name or head within its source."""
    speakers = read_speakers(gold)
    names = {tag.offsets for tag in read_labels(gold, TAGS) if tag.name == "name"}
    for quote in sorted(quotes, key=lambda quote: quote.end - quote.start):
        own = (
            names.intersection(speakers[quote.speaker].mentions)
            if quote.speaker is not None
            else ()
        )
        source = quote.source and phrases.speaker_within(parsed, quote.source, list(own))
        for start, end in quote.pieces:
            targets.set_link("source", (start - 1, end + 1), source)
    targets.labels["wants source"][targets.labels["wants cue"] == UNKNOWN] = UNKNOWN


def _set_speech(targets: Targets, quotes: list[QuoteData]) -> None:
    labels = targets.labels["attribution"]
    is_content = labels >= HEADS["attribution"].index("B-content")
    targets.labels["speech"][:] = np.where(labels == UNKNOWN, UNKNOWN, is_content)
    for quote in quotes:
        for start, end in quote.pieces if quote.evidence == OPTIONAL else ():
            targets.set_word("speech", (start - 1, end + 1), None)


def _set_jobs(targets: Targets, gold: Doc) -> None:
    """A job is labelled once for each person, so its repeats beside a name may be right too."""
    text, tags = gold.text, read_labels(gold, TAGS)
    jobs = [tag for tag in tags if tag.name in ("role", "employer")]
    people = [tag.offsets for tag in tags if tag.value == "person"]
    targets.labels["job"][:] = 0
    for job in jobs:
        for repeat in re.finditer(re.escape(text[job.start : job.end]), text, re.IGNORECASE):
            if any(gap(repeat.span(), name) < _BESIDE_NAME for name in people):
                targets.set_word("job", repeat.span(), None)
    for job in sorted(jobs, key=lambda job: job.start - job.end):  # an employer may be in a role
        start, end = map(int, job.value.split())
        targets.set_span("job", job.offsets, job.name)
        targets.set_link("holder", job.offsets, (start, end))


def _set_dialogue(targets: Targets, quotes: list[QuoteData], layout: Layout) -> None:
    """Indirect speech is not labelled, so narration is only trusted beside fully tagged quotes."""
    doubtful = set()
    for quote in quotes:
        paragraph = layout.paragraphs[layout.paragraph_at(quote.start)]
        targets.set_word("attribution", paragraph, "O")
        if not quote.cues and quote.evidence != "implicit":
            doubtful.add(paragraph)
    for paragraph in doubtful:
        targets.set_word("attribution", paragraph, None)
    for stretch in layout.stretches:
        scare_quote = layout.text[stretch.end - 1].isalnum() and stretch.end - stretch.start < 30
        targets.set_word(
            "attribution", (stretch.before, stretch.after), "O" if scare_quote else None
        )
    for quote in quotes:
        _set_quote(targets, quote)


def _set_syntax(targets: Targets, gold: Doc, parsed: Doc) -> None:
    targets.labels["role"][:] = targets.labels["sentence"][:] = 0
    for token in parsed:
        if role := phrases.role(token):
            offsets = token.idx + len(token) - 1, token.idx + len(token)
            targets.set_word("role", offsets, role)
            if token.tag_.startswith("NN"):
                targets.set_word(
                    "number", offsets, "plural" if token.tag_[-1] == "S" else "singular"
                )
    starts = [tag.start for tag in read_labels(gold, TAGS) if tag.name == "sentence"]
    forms = targets.words.forms
    for start in starts or (sentence.start_char for sentence in parsed.sents):
        index = targets.within(start, start).start
        # The teacher is unsure which sentence a mark belongs to.
        index += forms[index : index + 1] == [CLOSE]
        index -= index > 0 and forms[index - 1] == OPEN
        if index < len(forms) and not forms[index].islower():
            targets.labels["sentence"][index] = 1


def _set_phrases(targets: Targets, gold: Doc, parsed: Doc, quotes: list[QuoteData]) -> None:
    targets.labels["name"][:] = targets.labels["description"][:] = 0
    found = phrases.from_gold(gold, parsed) if targets.all_entities else None
    found = found or phrases.from_teacher(gold, parsed, quotes)
    for phrase in corrected(found, gold, parsed) if has_all(gold, SPEECH) else found:
        if phrase.kind in (None, "O"):
            targets.set_word(phrase.head, phrase.offsets, phrase.kind)
        else:
            targets.set_span(phrase.head, phrase.offsets, str(phrase.kind))


def _set_entities(targets: Targets, gold: Doc, parsed: Doc, quotes: list[QuoteData]) -> None:
    def mark(offset: int, entity: int) -> None:
        targets.entities[targets.within(offset - 1, offset)] = entity

    entity_at = {}
    for entity, chain in enumerate(read_chains(gold)):
        heads = [phrases.head_end(parsed, mention.offsets) for mention in chain]
        entity_at.update({mention.offsets: entity for mention in chain})
        for head in filter(None, heads):
            mark(head, entity)
    speakers = read_speakers(gold)
    entity_of = {n: entity_at.get(s.mentions[0]) for n, s in enumerate(speakers) if s.mentions}
    for (_, end), index in phrases.cast_names(gold, parsed):
        if (known := entity_of.get(index)) is not None:
            mark(end, known)
    forms, pronouns = targets.words.forms, word_table("pronouns")
    for quote in quotes:
        if quote.speaker is not None and (known := entity_of.get(quote.speaker)) is not None:
            for piece in quote.pieces:
                inside = targets.within(*piece)
                for index in range(max(inside.start - 1, 0), inside.stop):
                    if forms[index] == OPEN or pronouns.get(forms[index].lower()) == "i":
                        targets.entities[index] = known
    _set_genders(targets)


def _set_genders(targets: Targets) -> None:
    """Someone whom the text calls "she" is female wherever she is mentioned."""
    paradigms = [word_table("pronouns").get(form.lower(), "") for form in targets.words.forms]
    genders = np.array([PRONOUN_GENDERS.get(paradigm, "") for paradigm in paradigms])
    for entity in np.unique(targets.entities[targets.entities != UNKNOWN]):
        own = targets.entities == entity
        votes = [int(np.sum(genders[own] == gender)) for gender in HEADS["gender"]]
        if max(votes) > 3 * min(votes):
            targets.labels["gender"][own] = np.argmax(votes)
    unmarked = [
        p in ("i", "you") or f == OPEN for p, f in zip(paradigms, targets.words.forms, strict=True)
    ]
    targets.labels["gender"][np.array(unmarked, dtype=bool)] = UNKNOWN


def _set_vocatives(targets: Targets, gold: Doc) -> None:
    """A phrase that runs into the next word is no vocative; PDNC's addressees decide the rest."""
    forms, row = targets.words.forms, targets.labels["vocative"]
    vocatives = [tag for tag in read_labels(gold, TAGS) if tag.name == "vocative"]
    before_pause = np.array([not re.match(r"\w|'", form) for form in [*forms[1:], "."]], dtype=bool)
    quoted = np.array(targets.words.flags, dtype=int) & _QUOTED > 0
    row[(targets.labels["role"] > 0) & (bool(vocatives) | ~before_pause | ~quoted)] = 0
    for tag in vocatives:
        inside = targets.within(tag.start, tag.end)
        if inside.start < inside.stop and before_pause[inside.stop - 1]:
            row[inside.stop - 1] = 1
