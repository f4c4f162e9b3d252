"""The rule-based system of O'Keefe et al. (2013), section 5."""

from __future__ import annotations

from ..candidates.finder import Candidates
from ..english.speech import is_speech_verb
from ..results.labels import Offsets
from ..results.storage import QuoteData
from ..tagging.reading import Reading
from .method import Choice, Method

_VERB_REACH = 40  # words
# How often each of the two rules names the right speaker; docs/accuracy.md has the method.
CONFIDENCE = {"speech verb": 0.7, "nearest mention": 0.3}


class RuleMethod(Method):
    """The candidate nearest a speech verb in the quote's sentence, or else nearest the quote."""

    def choose(self, candidates: Candidates) -> list[Choice]:
        reading, choices = candidates.mentions.reading, []
        for index, quote in enumerate(candidates.mentions.quotes):
            verb = nearest_speech_verb(reading, quote)
            anchors = [(verb, verb + 1)] if verb is not None else piece_ranges(reading, quote)
            nearest = min(
                reversed(candidates.of_quote(index)),
                key=lambda m: min(gap((m.first, m.stop), anchor) for anchor in anchors),
                default=None,
            )
            evidence = "nearest mention" if verb is None else "speech verb"
            choice = nearest and Choice(
                candidates.entity_of[nearest], CONFIDENCE[evidence], evidence
            )
            choices.append(choice or Choice(None))
        return choices


def piece_ranges(reading: Reading, quote: QuoteData) -> list[Offsets]:
    return [reading.word_range(*piece) for piece in quote.pieces]


def gap(one: Offsets, other: Offsets) -> int:
    return max(one[0] - other[1], other[0] - one[1], 0)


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
