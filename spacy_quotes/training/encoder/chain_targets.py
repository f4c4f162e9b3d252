"""Targets that come from chains: who each mention and each quote's speaker is, and genders."""

from __future__ import annotations

from collections import Counter

import numpy as np
from spacy.tokens import Doc

from ...corpora.gold import CHAINS, has_all
from ...english.names import PRONOUN_GENDERS
from ...english.words import word_table
from ...results.labels import Label
from ...results.storage import read_chains, read_quotes, read_speakers
from ...tagging.heads import HEADS
from ...tagging.words import OPEN
from . import phrases
from .rows import COMPLETE, ENTITY, UNKNOWN, Targets


def set_chains(targets: Targets, gold: Doc, parsed: Doc) -> None:
    """From a text's own labels, whose mentions are whole phrases."""
    chains, row = read_chains(gold), targets.labels[ENTITY]
    for entity, chain in enumerate(chains):
        for head in filter(None, (phrases.head_end(parsed, each.offsets) for each in chain)):
            row[targets.within(head - 1, head)] = entity
    entity_of = _set_speakers(targets, gold, dict(enumerate(chains)))
    for (_, end), speaker in phrases.cast_names(gold, parsed):
        if speaker in entity_of:
            row[targets.within(end - 1, end)] = entity_of[speaker]
    targets.labels[COMPLETE][:] = has_all(gold, CHAINS)


def add_passage(targets: Targets, passage: Doc, start: int = 0, has_names: bool = False) -> None:
    """From a passage's chains, whose mentions end with their heads.

    A chain takes the number that its mentions have already, so that quotes point at all of it.
    """
    row, chains, text = targets.labels[ENTITY], dict[int, list[Label]](), passage.text
    is_fiction, unused = passage.user_data["genre"] == "fiction", max(row.max(initial=0), 0) + 1
    for number, chain in enumerate(read_chains(passage), unused):
        heads = [targets.within(start + each.end - 1, start + each.end) for each in chain]
        known = Counter(n for head in heads for n in row[head].tolist() if n != UNKNOWN)
        chains[entity := max(known, key=known.__getitem__, default=number)] = chain
        is_person = is_fiction or any(text[m.start : m.end] in ("he", "she") for m in chain)
        for mention, head in zip(chain, heads, strict=True):
            row[head], offsets = entity, (start + mention.start, start + mention.end)
            if mention.name == "other description":
                targets.set_word("description", offsets, "O")
            elif mention.name == "other name" and is_fiction:
                targets.set_span("name", offsets, "other")
            elif mention.name == "person name" and is_person and not has_names:
                targets.set_span("name", _without_honorifics(targets, *offsets), "person")
    _set_speakers(targets, passage, chains)
    targets.labels[COMPLETE][targets.within(start, start + len(text))] = 1


def _without_honorifics(targets: Targets, start: int, end: int) -> tuple[int, int]:
    words, inside = targets.words, targets.within(start, end)
    titles = word_table("honorifics").keys() | {"."}
    starts = zip(words.forms[inside], words.starts[inside], strict=True)
    return next((at for form, at in starts if form.lower() not in titles), end), end


def _set_speakers(targets: Targets, gold: Doc, chains: dict[int, list[Label]]) -> dict[int, int]:
    """A quote's opening marks and its "I" are its speaker. Returns each speaker's entity."""
    entity_at = {each.offsets: entity for entity, chain in chains.items() for each in chain}
    entity_of = {
        number: entity_at[speaker.mentions[0]]
        for number, speaker in enumerate(read_speakers(gold))
        if speaker.mentions and speaker.mentions[0] in entity_at
    }
    forms, pronouns = targets.words.forms, word_table("pronouns")
    for quote in read_quotes(gold):
        if quote.speaker is not None and quote.speaker in entity_of:
            for inside in (targets.within(*piece) for piece in quote.pieces):
                for index in range(max(inside.start - 1, 0), inside.stop):
                    if forms[index] == OPEN or pronouns.get(forms[index].lower()) == "i":
                        targets.labels[ENTITY][index] = entity_of[quote.speaker]
    return entity_of


def set_genders(targets: Targets) -> None:
    """Someone whom the text calls "she" is female wherever she is mentioned."""
    entities, forms = targets.labels[ENTITY], np.array(targets.words.forms, object)
    paradigms = [word_table("pronouns").get(form.lower(), "") for form in forms]
    genders = np.array([PRONOUN_GENDERS.get(paradigm, "") for paradigm in paradigms])
    for entity in np.unique(entities[(entities != UNKNOWN) & (genders != "")]):
        own = entities == entity
        votes = [int(np.sum(genders[own] == gender)) for gender in HEADS["gender"]]
        if max(votes) > 3 * min(votes):
            targets.labels["gender"][own] = np.argmax(votes)
    targets.labels["gender"][np.isin(paradigms, ("i", "you")) | (forms == OPEN)] = UNKNOWN
