"""Who each predicted mention really is, as far as a corpus says."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...coref.narrator import is_narrator
from ...coref.ranking.problem import UNSETTLED, Problem
from ...corpora.gold import CHAINS, has_all
from ...english.names import parse_name
from ...evaluation.matching import same_name
from ...mentions.attributes import find_head
from ...mentions.relations import source_mention
from ...mentions.table import DESCRIPTION, NAME
from ...results.storage import read_chains, read_quotes, read_speakers
from ..texts import Text

UNKNOWN = -1


@dataclass
class Labels:
    entities: np.ndarray  # of each mention
    may_be_new: np.ndarray  # whether having no right antecedent shows that a mention is new


def label(text: Text, problem: Problem) -> Labels:
    count = len(problem.mentions.all)
    labels = Labels(np.full(count, UNKNOWN), np.zeros(count, bool))
    if has_all(text.gold, CHAINS):
        _from_chains(text, problem, labels)
        labels.may_be_new[:] = True
        _make_distinct(labels, labels.entities == UNKNOWN)
    else:
        _from_speakers(text, problem, labels)
    return labels


def _from_chains(text: Text, problem: Problem, labels: Labels) -> None:
    with_head = {mention.head: mention.index for mention in problem.mentions.all}
    spans = [(m, n) for n, chain in enumerate(read_chains(text.gold)) for m in chain]
    for span, entity in sorted(spans, key=lambda pair: pair[0].start - pair[0].end):
        head = find_head(text.reading, *text.reading.word_range(*span.offsets))
        if head in with_head:
            labels.entities[with_head[head]] = entity


def _from_speakers(text: Text, problem: Problem, labels: Labels) -> None:
    """Sources, names and, in PDNC, the mentions inside quotes are known. The rest are not."""
    mentions, reading, speakers = problem.mentions.all, text.reading, read_speakers(text.gold)
    with_head, firsts = {m.head: m.index for m in mentions}, [m.first for m in mentions]
    owner = {
        parse_name(a): n for n, s in enumerate(speakers) if s.named for a in (s.name, *s.aliases)
    }
    cast = text.gold._.characters or []
    narrator = next((n for n, character in enumerate(cast) if character.get("narrator")), UNKNOWN)
    for mention in mentions:
        if is_narrator(mention):
            labels.entities[mention.index] = narrator
        elif mention.form != "pronoun" and mention.definite:
            labels.entities[mention.index] = owner.get(parse_name(mention.text), UNKNOWN)
    for number, group in enumerate(problem.groups):
        texts = {mention.text for mention in group.mentions}
        matches = (
            n
            for n, s in enumerate(speakers)
            if s.named and any(same_name(s.name, t, s.kind) for t in texts)
        )
        entity = len(speakers) + number if cast else next(matches, len(speakers) + number)
        labels.entities[
            (problem.group == number)
            & (labels.entities == UNKNOWN)
            & (problem.table.cls == NAME if cast else True)
        ] = entity
    for entity, speaker in enumerate(speakers if cast else ()):
        for offsets in speaker.mentions:
            if (head := find_head(reading, *reading.word_range(*offsets))) in with_head:
                labels.entities[with_head[head]] = entity
    labels.may_be_new[:] = (problem.table.cls == NAME) | (
        (problem.table.cls == DESCRIPTION) & (problem.table.quote < 0)
    )
    labels.may_be_new &= labels.entities != UNKNOWN
    documents = np.zeros(len(mentions), bool)
    for quote in read_quotes(text.gold):
        if quote.speaker is None:
            continue
        if source := source_mention(reading, quote, mentions, firsts):
            speaker = speakers[quote.speaker]
            labels.entities[source.index] = quote.speaker
            labels.may_be_new[source.index] |= source.form == "description"
            documents[source.index] = speaker.kind == "other"
        for start, end in quote.pieces:
            inside = slice(*np.searchsorted(problem.table.first, reading.word_range(start, end)))
            for mention in mentions[inside]:
                if mention.pronoun == "i" and mention.quote is not None:
                    labels.entities[mention.index] = quote.speaker
    _make_distinct(labels, documents & (problem.group == UNSETTLED))


def _make_distinct(labels: Labels, which: np.ndarray) -> None:
    labels.entities[which] = labels.entities.max(initial=0) + 1 + np.arange(which.sum())
