"""What each quote shows of the conversation, whoever speaks it."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...english.words import word_table
from ...features import Features, log_scale, stack
from ...mentions.mention import Mentions
from ...mentions.table import indirect_share
from ...results.labels import Offsets
from ...results.storage import QUOTE_TYPES
from ...tagging.reading import Reading
from ...tagging.words import CLOSE, OPEN

_CUE_CLASSES = ("continues", "answers", "asks", "thinks")
_OPENERS = ("answers", "joins")
_SOURCES = ("name", "description", "i", "he", "she", "they")
_ENDINGS = ("?", "!", "—", ",")
_PRONOUNS = ("i", "we", "you")
_WORDING = (
    *QUOTE_TYPES,
    *(f"source_{each}" for each in (*_SOURCES, "none")),
    *(f"cue_{each}" for each in ("any", *_CUE_CLASSES)),
    *(f"opener_{each}" for each in _OPENERS),
    *(f"ends_{each}" for each in _ENDINGS),
    *(f"has_{each}" for each in ("?", *_PRONOUNS)),
    *("opens_in_lower_case", "led_in", "unclosed", "split"),
)
_HEADINGS = ("chapter", "book", "part", "volume")
_LONGEST_HEADING = 8  # words


class QuoteTable:
    """Places are counted in words, and a quote takes in its marks."""

    def __init__(self, mentions: Mentions) -> None:
        self._reading = reading = mentions.reading
        self._pieces = [[_with_marks(reading, p) for p in each.pieces] for each in mentions.quotes]
        forms = reading.words.forms
        self.words = [[w.lower() for a, b in own for w in forms[a:b]] for own in self._pieces]
        self.first = np.array([pieces[0][0] for pieces in self._pieces])
        self.stop = np.array([pieces[-1][1] for pieces in self._pieces])
        self.row, self.window = reading.rows[self.first], reading.windows[self.first]

        # For each word.
        self.paragraph_of = np.fromiter(reading.paragraphs, int)
        self.sentence_of = np.fromiter(reading.sentences, int)

        # For each paragraph.
        opens, closes = self.paragraph_of[self.first], self.paragraph_of[self.stop - 1]
        self.has_speech = np.zeros(self.paragraph_of[-1] + 1, bool)
        self.has_speech[opens] = self.has_speech[closes] = True
        starts = np.searchsorted(self.paragraph_of, np.arange(len(self.has_speech) + 1))
        scene = np.cumsum(self._scene_breaks(starts.tolist()))

        paragraphs_since = opens - shift(closes, 1, -9)
        words_since = np.maximum(self.first - shift(self.stop, 1, 0), 0)
        gap = stack(
            **{f"paragraphs_{n}": paragraphs_since == n for n in range(3)},
            paragraphs=log_scale(paragraphs_since),
            words=log_scale(words_since),
            no_words=words_since == 0,
            scene_break=scene[opens] != shift(scene[closes], 1, -1),
        )
        gap_after = Features(gap.names, shift(gap.values, -1, 1))
        wording = np.array([self._wording(mentions, n) for n in range(len(opens))], np.float32)
        longer = [{word for word in own if len(word) > 3} for own in self.words]
        self.features = gap.prefixed("before") | gap_after.prefixed("after")
        self.features |= Features(_WORDING, wording) | stack(
            words_into_paragraph=log_scale(self.first - starts[opens]),
            words_left_in_paragraph=log_scale(starts[closes + 1] - self.stop),
            opens_paragraph=self.first == starts[opens],
            ends_paragraph=self.stop == starts[closes + 1],
            length=log_scale(self.stop - self.first),
            several_paragraphs=closes > opens,
            indirect_share=indirect_share(mentions),
            job_share=min(len(reading.jobs) / (len(opens) + 1), 1),  # another sign of the news
            **{f"same_speaker_{n}_back": self._same_speaker(n) for n in (1, 2, 3)},
            **{f"echoes_{n}_back": _echoes(longer, n) for n in (1, 2)},
        )

    def _wording(self, mentions: Mentions, index: int) -> list[bool]:
        reading, quote, source = self._reading, mentions.quotes[index], mentions.sources[index]
        pieces, words = self._pieces[index], self.words[index]
        first, stop = pieces[0][0], pieces[-1][1]
        first_word = words[1] if len(words) > 1 and words[0] == OPEN else words[0]
        last_word = words[-2] if len(words) > 1 and words[-1] == CLOSE else words[-1]
        pronouns = set(map(word_table("pronouns").get, words))
        cue = reading.words.forms[slice(*reading.word_range(*quote.cue))] if quote.cue else []
        cue_classes = {word_table("cue_classes").get(word.lower()) for word in cue}
        return [
            *_one_hot(quote.type, QUOTE_TYPES),
            *_one_hot((source.pronoun or source.form) if source else None, _SOURCES),
            source is None,
            bool(cue),
            *[each in cue_classes for each in _CUE_CLASSES],
            *_one_hot(word_table("openers").get(first_word), _OPENERS),
            *_one_hot(last_word, _ENDINGS),
            "?" in words,
            *[each in pronouns for each in _PRONOUNS],
            reading.form(first + 1).islower(),
            reading.form(first - 1) in (":", ",", "—"),
            reading.form(stop - 1) != CLOSE,
            len(pieces) > 1,
        ]

    def _same_speaker(self, steps: int) -> np.ndarray:
        """The encoder's score that a quote has the speaker of an earlier one in its window."""
        queries, keys = self._reading.queries, self._reading.keys
        links = (queries[self.row] * keys[shift(self.row, steps, 0)]).sum(axis=1)
        return np.tanh(links / 16) * (self.window == shift(self.window, steps, -1))

    def _scene_breaks(self, starts: list[int]) -> np.ndarray:
        """Whether each paragraph is a heading, or follows a line of stars."""
        words, text = self._reading.words, self._reading.layout.text
        breaks = np.zeros(len(self.has_speech), bool)
        for n, (first, stop) in enumerate(pairwise(starts)):
            if first and "*" in text[words.ends[first - 1] : words.starts[first]]:
                breaks[n] = True
            elif stop - first <= _LONGEST_HEADING and not self.has_speech[n]:
                in_capitals = not any(form.islower() for form in words.forms[first:stop])
                breaks[n] = in_capitals or words.forms[first].lower() in _HEADINGS
        return breaks


def shift(values: np.ndarray, steps: int, fill: int) -> np.ndarray:
    """Each row's value `steps` rows earlier, or later if that is negative."""
    shifted = np.full_like(values, fill)
    if steps > 0:
        shifted[steps:] = values[:-steps]
    else:
        shifted[:steps] = values[-steps:]
    return shifted


def _echoes(words: list[set[str]], steps: int) -> np.ndarray:
    """The share of each quote's words that the quote so many steps earlier has too."""
    pairs = zip(words, [set[str]()] * steps + words, strict=False)
    return np.array([len(own & earlier) / (len(own) + 1) for own, earlier in pairs])


def _with_marks(reading: Reading, piece: Offsets) -> tuple[int, int]:
    first, stop = reading.word_range(*piece)
    return first - (reading.form(first - 1) == OPEN), stop + (reading.form(stop) == CLOSE)


@lru_cache(maxsize=1000)
def _one_hot(value: str | None, choices: tuple[str, ...]) -> tuple[bool, ...]:
    return tuple(value == each for each in choices)
