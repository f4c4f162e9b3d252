"""What became of each gold quote. docs/accuracy.md defines the measures built on this."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from ..results.storage import QuoteData, SpeakerData
from .matching import QuoteIndex, covered, name_words, one_to_one, same_name

SURE = 0.9
Results = tuple[list[QuoteData], list[SpeakerData]]

# Fixed here, apart from the detector's own list, so that the product cannot move its target.
_SPEECH_CUE = re.compile(
    r"\b(said|says?|saying|told|tell|according|add|wrote|writ|ask|not(ed|es|ing)\b|report|announc"
    r"|suggest|tweet|argu|explain|acknowledg|declar|claim|insist|warn|stat(ed|es|ing)\b|repl(y|i)"
    r"|respond|admit|confirm|conced|assert|recall|continu)",
    re.IGNORECASE,
)
_FREQUENT = 10  # quotes
_SOURCE_SLACK = 100  # characters by which a source may be longer than the gold one


@dataclass
class Outcome:
    gold: QuoteData
    group: str  # quoted or indirect in news; explicit, anaphoric or implicit in fiction
    index: int | None  # of the predicted quote
    confidence: float = 0.0
    right: bool = False
    # In news:
    nameable: bool = False  # the gold speaker has a name
    claimed: bool = False  # a name was given, and can be checked
    source_right: bool = False
    # In fiction:
    named: bool = False
    frequent: bool = False
    addressee_right: bool = False


def news_outcomes(text: str, gold: Results, predicted: Results) -> list[Outcome]:
    """One for each attribution that is speech: it has words in marks, or a speech cue."""
    (gold_quotes, gold_speakers), (quotes, speakers) = gold, predicted
    lookup, outcomes = QuoteIndex(quotes), []
    for expected in gold_quotes:
        marked = any(re.search('["“”]', text[a:b]) for a, b in expected.pieces)
        marked = marked or expected.type == "direct"
        if not marked and not any(_SPEECH_CUE.search(text[a:b]) for a, b in expected.cues):
            continue
        outcome = Outcome(
            expected, "quoted" if marked else "indirect", lookup.over(expected.pieces)
        )
        wanted = None if expected.speaker is None else gold_speakers[expected.speaker]
        outcome.nameable = bool(wanted and wanted.named)
        outcomes.append(outcome)
        if outcome.index is None:
            continue
        quote = quotes[outcome.index]
        outcome.confidence = quote.confidence
        if quote.source:
            want, got = covered(expected.sources), covered([quote.source])
            outcome.source_right = len(got) <= len(want) + _SOURCE_SLACK and bool(got & want)
        if wanted and quote.speaker is not None and (speaker := speakers[quote.speaker]).named:
            outcome.claimed = wanted.kind != "other"
            outcome.right = wanted.named and same_name(wanted.name, speaker.name, wanted.kind)
    return outcomes


def fiction_outcomes(gold: Results, predicted: Results) -> list[Outcome]:
    """One for each quote by a single known character."""
    (gold_quotes, cast), (quotes, speakers) = gold, predicted
    lookup = QuoteIndex(quotes)
    known = [(quote, quote.speaker) for quote in gold_quotes if quote.speaker is not None]
    found = [lookup.over(quote.pieces[:1]) for quote, _ in known]
    chosen = [None if index is None else quotes[index].speaker for index in found]
    pairs = zip(chosen, (character for _, character in known), strict=True)
    character_of = one_to_one(pair for pair in pairs if pair[0] is not None)
    frequency = Counter(character for _, character in known)
    aliases = [[name_words(alias) for alias in (each.name, *each.aliases)] for each in cast]
    outcomes = []
    for (expected, character), index, speaker in zip(known, found, chosen, strict=True):
        outcome = Outcome(
            expected, expected.evidence, index, frequent=frequency[character] >= _FREQUENT
        )
        if index is not None and speaker is not None:
            outcome.confidence = quotes[index].confidence
            outcome.right = character_of.get(speaker) == character
            names = [speakers[speaker].name, *(speakers[speaker].aliases if outcome.right else [])]
            outcome.named = any(name_words(name) in aliases[character] for name in names)
            if (hearer := quotes[index].addressee) is not None and expected.addressee is not None:
                # Someone who never speaks has no pairing, and is known by name.
                outcome.addressee_right = (
                    character_of[hearer] == expected.addressee
                    if hearer in character_of
                    else name_words(speakers[hearer].name) in aliases[expected.addressee]
                )
        outcomes.append(outcome)
    return outcomes
