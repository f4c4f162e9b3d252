"""Which predicted entities are right for each predicted quote."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass

from ...attribution.dialogue.conversation import Conversation
from ...attribution.speakers import Naming
from ...coref.names.narrator import is_narrator
from ...english.names import parse_name
from ...evaluation.matching import QuoteIndex, name_words, same_name
from ...results.storage import SpeakerData, read_quotes, read_speakers
from ..texts import Text

# What it counts for that an entity is a gold speaker: it is the source of their quote, is so only
# by "he" or "she", or has their name. A name that no speaker has counts for no one.
_SOURCE_VOTE, _PRONOUN_VOTE, _NAME_VOTE, _STRANGER_VOTE = 2, 0.05, 0.5, 0.1
_STRANGER = -1

Known = dict[int, int | None]  # the gold speaker of each predicted quote that the corpus has


@dataclass
class Target:
    """With no right entity among those on offer, the right choice is no one."""

    best: Set[int] = frozenset()
    tolerable: Set[int] = frozenset()  # right only if none of the best is on offer

    def among(self, offered: list[int]) -> list[bool]:
        right = self.tolerable if self.best.isdisjoint(offered) else self.best
        return [right.isdisjoint(offered), *(entity in right for entity in offered)]


Targets = list[Target | None]


def label(text: Text, conversation: Conversation) -> tuple[Targets, Targets]:
    """Each quote's speaker and its addressee, or None where the corpus does not give one."""
    gold, known, heard = read_quotes(text.gold), Known(), Known()
    lookup = QuoteIndex(gold)
    for n, quote in enumerate(conversation.candidates.mentions.quotes):
        if (text.is_fiction and quote.type == "indirect") or conversation.pinned[n] >= 0:
            continue
        match = lookup.over(quote.pieces[:1] if text.is_fiction else quote.pieces)
        if match is not None:
            known[n], heard[n] = gold[match].speaker, gold[match].addressee
    people = read_speakers(text.gold)
    if text.is_fiction:
        characters = _characters(conversation, people, known)
        speakers = {n: characters.get(each, Target()) for n, each in known.items()}
        addressees = {n: characters.get(each) for n, each in heard.items()}
    else:  # a quote in the news is addressed to no one in it
        speakers, addressees = (
            _news_targets(conversation, people, known),
            dict.fromkeys(known, Target()),
        )
    quotes = range(len(conversation))
    return list(map(speakers.get, quotes)), list(map(addressees.get, quotes))


def _characters(
    conversation: Conversation, speakers: list[SpeakerData], known: Known
) -> dict[int | None, Target]:
    """Of a character's entities, those that speak most are best, since splitting is an error."""
    entities_of: dict[int, dict[int, float]] = defaultdict(dict)
    for entity, votes in _votes(conversation, speakers, known).items():
        winner = max(votes, key=votes.__getitem__)
        entities_of[winner][entity] = votes[winner]
    of_speaker: dict[int | None, Target] = {}
    for speaker, own in entities_of.items():
        top = max(own.values())
        best = {entity for entity, count in own.items() if count >= top / 2}
        tolerable = {entity for entity, count in own.items() if count >= _NAME_VOTE}
        of_speaker[speaker] = Target(best, tolerable or best)
    return of_speaker


def _votes(
    conversation: Conversation, speakers: list[SpeakerData], known: Known
) -> dict[int, dict[int, float]]:
    """For each entity, how much shows that it is each gold speaker."""
    references, speaking = conversation.references, set(known.values())
    by_name = {  # a name that two have goes to one who speaks
        parse_name(alias): n
        for n, each in sorted(enumerate(speakers), key=lambda pair: pair[0] in speaking)
        for alias in (each.name, *each.aliases)
    }
    by_end = {end: n for n, each in enumerate(speakers) for _, end in each.mentions}
    votes: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for mention, entity in zip(references.mentions, references.entity.tolist(), strict=True):
        if mention.name or mention.members:
            bearer = by_name.get(parse_name(mention.text), by_end.get(mention.end, _STRANGER))
            votes[entity][bearer] += _STRANGER_VOTE if bearer == _STRANGER else _NAME_VOTE
        elif mention.end in by_end and (mention.form == "description" or is_narrator(mention)):
            votes[entity][by_end[mention.end]] += _NAME_VOTE / 2
    for quote, speaker in known.items():
        if speaker is not None and (source := references.source[quote]) >= 0:
            is_guess = references.mentions[source].pronoun in ("he", "she")
            entity = int(references.entity[source])
            votes[entity][speaker] += _PRONOUN_VOTE if is_guess else _SOURCE_VOTE
    return votes


def _news_targets(
    conversation: Conversation, speakers: list[SpeakerData], known: Known
) -> dict[int, Target]:
    """A named speaker is known by the name, and another by the sources of their quotes."""
    references, naming = conversation.references, Naming(conversation.candidates)
    ours = [naming.speaker(entity) for entity in conversation.candidates.entities]
    attributed = {quote: speaker for quote, speaker in known.items() if speaker is not None}
    right = [_namesakes(gold, ours) for gold in speakers]  # for all of a speaker's quotes
    own_source: dict[int, set[int]] = defaultdict(set)  # for one quote
    for quote, speaker in attributed.items():
        source, entity = references.source[quote], int(references.source_entity[quote])
        if source < 0 or speakers[speaker].named:
            continue
        if ours[entity].named and name_words(ours[entity].name) != name_words(
            speakers[speaker].name
        ):
            continue  # but a label such as "Interviewer" serves as a name
        own_source[quote].add(entity)
        if references.mentions[source].form == "description" and not _is_vague(speakers[speaker]):
            right[speaker].add(entity)
    return {
        quote: Target(right[speaker] | own_source[quote])
        for quote, speaker in attributed.items()
        if references.source[quote] >= 0 or not _is_vague(speakers[speaker])
    }


def _namesakes(gold: SpeakerData, ours: list[SpeakerData]) -> set[int]:
    if not gold.named:
        return set()
    named = (n for n, each in enumerate(ours) if each.named)
    return {n for n in named if same_name(gold.name, ours[n].name, gold.kind)}


def _is_vague(gold: SpeakerData) -> bool:
    """Such a label may cover several speakers, so only a quote's own source can match it."""
    return not gold.named and gold.kind == "other"
