"""Merges a Doc's gold labels and the teacher's parse into a target for each word and head."""

from __future__ import annotations

import re

import numpy as np
from spacy.tokens import Doc

from ...corpora.gold import ATTRIBUTIONS, CHAINS, DIRECT_QUOTES, OPTIONAL, SPEECH, has_all
from ...corpora.labelling.finding import gap
from ...corpora.passages import Passages
from ...layout import Layout
from ...results.labels import read_labels
from ...results.storage import TAGS, QuoteData, read_quotes, read_speakers
from ...tagging.heads import HEADS
from ...tagging.words import CLOSE, IN_MARKS, IN_UNCLOSED_MARKS, OPEN, split_words
from . import phrases
from .chain_targets import add_passage, set_chains, set_genders
from .labelled_phrases import corrected
from .rows import UNKNOWN, Targets

_BESIDE_NAME = 30  # characters
_QUOTED = IN_MARKS | IN_UNCLOSED_MARKS


def make_targets(gold: Doc, parsed: Doc, passages: Passages) -> Targets:
    layout = Layout(gold.text)
    targets = Targets.unlabelled(split_words(layout))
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
    set_chains(targets, gold, parsed)
    for start, passage in passages:
        add_passage(targets, passage, start, has_names=has_all(gold, SPEECH))
    set_genders(targets)
    _set_vocatives(targets, gold)
    return targets


def scene_targets(gold: Doc) -> Targets:
    """Targets for a passage that has only chains and speakers."""
    targets = Targets.unlabelled(split_words(Layout(gold.text)))
    add_passage(targets, gold)
    set_genders(targets)
    return targets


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
    found = phrases.from_gold(gold, parsed) if has_all(gold, CHAINS) else None
    found = found or phrases.from_teacher(gold, parsed, quotes)
    for phrase in corrected(found, gold, parsed) if has_all(gold, SPEECH) else found:
        if phrase.kind in (None, "O"):
            targets.set_word(phrase.head, phrase.offsets, phrase.kind)
        else:
            targets.set_span(phrase.head, phrase.offsets, str(phrase.kind))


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
