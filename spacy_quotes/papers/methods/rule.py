"""The rule-based system of O'Keefe et al. (2013), section 5."""

from __future__ import annotations

from collections import Counter

from ...attribution.method import Choice, Fittable, Labelled, Weights
from ...candidates.finder import Candidates
from ...english.speech import is_speech_verb
from ...mentions.mention import Mention
from ...results.labels import Offsets
from ...results.storage import QuoteData
from ...tagging.reading import Reading

_VERB_REACH = 40  # words
_BY_VERB, _BY_QUOTE = "speech verb", "nearest mention"


class RuleMethod(Fittable):
    """The candidate nearest a speech verb in the quote's sentence, or else nearest the quote.

    Its only weights are its confidences: how often each of the two rules was right.
    """

    file = "rule.json"

    def choose(self, candidates: Candidates) -> list[Choice]:
        confidences = self.weights(candidates)
        return [
            choice._replace(confidence=confidences[choice.evidence]) if choice.entity else choice
            for choice in apply_rules(candidates)
        ]

    def learn(self, documents: list[Labelled]) -> Weights:
        tried, right = Counter[str](), Counter[str]()
        for candidates, answers in documents:
            for choice, answer in zip(apply_rules(candidates), answers, strict=True):
                if answer:
                    tried[choice.evidence] += 1
                    right[choice.evidence] += choice.entity is answer.speaker
        # Smoothed, so that a few examples never give certainty.
        return {r: round((right[r] + 1) / (tried[r] + 2), 3) for r in (_BY_VERB, _BY_QUOTE)}


def apply_rules(candidates: Candidates) -> list[Choice]:
    """The choices, without confidences."""
    reading, choices = candidates.mentions.reading, []
    for index, quote in enumerate(candidates.mentions.quotes):
        verb = nearest_speech_verb(reading, quote)
        ranked = by_nearness(
            candidates.shortlist.of_quote(index), piece_ranges(reading, quote), verb
        )
        evidence = _BY_QUOTE if verb is None else _BY_VERB
        choices.append(
            Choice(candidates.entity_of[ranked[0]], 0.0, evidence) if ranked else Choice(None)
        )
    return choices


def by_nearness(mentions: list[Mention], pieces: list[Offsets], verb: int | None) -> list[Mention]:
    """Nearest the verb first or, without one, the quote. The earlier of two wins a tie."""
    anchors = pieces if verb is None else [(verb, verb + 1)]
    return sorted(mentions, key=lambda m: (distance(m, anchors), m.start))


def distance(mention: Mention, ranges: list[Offsets]) -> int:
    """The words between a mention and the nearest of the ranges."""
    return min(max(mention.first - stop, first - mention.stop, 0) for first, stop in ranges)


def piece_ranges(reading: Reading, quote: QuoteData) -> list[Offsets]:
    return [reading.word_range(*piece) for piece in quote.pieces]


def nearest_speech_verb(reading: Reading, quote: QuoteData) -> int | None:
    """The nearest one that is outside the quote and in a sentence with it."""
    verbs = []
    for first, stop in piece_ranges(reading, quote):
        for edge, step in ((first, -1), (stop - 1, 1)):
            for index in range(edge + step, edge + step * _VERB_REACH, step):
                if not reading.form(index) or reading.sentences[index] != reading.sentences[edge]:
                    break
                start = reading.words.starts[index]
                if is_speech_verb(reading.form(index)) and not reading.layout.stretch_at(start):
                    verbs.append((abs(index - edge), index))
                    break
    return min(verbs)[1] if verbs else None
