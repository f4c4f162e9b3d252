"""Who each predicted mention really is, as far as a corpus says."""

from __future__ import annotations

from collections import Counter

import numpy as np

from ...coref.narrator import is_narrator
from ...coref.ranking.problem import UNSETTLED, Problem
from ...corpora.gold import CHAINS, THIRD_PERSON_CHAINS, has_all
from ...english.names import parse_name
from ...evaluation.matching import same_name
from ...mentions.attributes import find_head
from ...mentions.relations import source_mention
from ...mentions.table import DESCRIPTION, NAME
from ...results.storage import read_chains, read_quotes, read_speakers
from ..texts import Text

UNKNOWN = -1


class Labels:
    def __init__(self, problem: Problem) -> None:
        self._is_settled = problem.group != UNSETTLED
        count = len(problem.group)
        self.entities = np.full(count, UNKNOWN)  # of each mention
        self.guessed = self.entities  # the same, with any guesses where they are unknown
        self.may_be_new = np.zeros(count, bool)  # whether no right antecedent shows it to be new

    def owner(self, chain: list[int]) -> int:
        """Whose chain it is, going by its names if it has any."""
        known = [n for n in chain if self.entities[n] != UNKNOWN]
        names = [n for n in known if self._is_settled[n]]
        votes = Counter(self.entities[names or known].tolist())
        return votes.most_common(1)[0][0] if votes else UNKNOWN

    def guess(self, chains: list[list[int]]) -> None:
        self.guessed, unused = self.entities.copy(), self.entities.max() + 1
        for number, chain in enumerate(chains):
            owner, unknown = self.owner(chain), [n for n in chain if self.entities[n] == UNKNOWN]
            self.guessed[unknown] = unused + number if owner == UNKNOWN else owner


def right_choices(is_own: np.ndarray, is_named: np.ndarray) -> np.ndarray:
    """For "none" and then for each chain. Where a named chain is right, unnamed ones are not."""
    named = is_own & is_named
    right = np.where(named.any(axis=1, keepdims=True), named, is_own)
    return np.column_stack([~right.any(axis=1), right])


def label(text: Text, problem: Problem) -> Labels:
    labels = Labels(problem)
    if has_all(text.gold, CHAINS):
        _from_chains(text, problem, labels)
        labels.may_be_new[:] = True
        _make_distinct(labels, labels.entities == UNKNOWN)
    elif has_all(text.gold, THIRD_PERSON_CHAINS):
        _from_chains(text, problem, labels)
        labels.may_be_new[:] = labels.entities != UNKNOWN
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
