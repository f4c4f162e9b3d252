"""A text's gold quotes and speakers, and where the text refers to those speakers."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ....layout import Layout
from ....results.labels import Offsets
from ....results.storage import QuoteData, SpeakerData

_WORD = re.compile(r"\w+")


@dataclass
class Gold:
    text: str
    quotes: list[QuoteData]
    speakers: list[SpeakerData]

    def __post_init__(self) -> None:
        for quote in self.quotes:
            if quote.speaker is not None and not 0 <= quote.speaker < len(self.speakers):
                raise ValueError(
                    f"The gold quote at character {quote.start} has speaker {quote.speaker}, "
                    f"and there are {len(self.speakers)} speakers, numbered from 0."
                )

    @cached_property
    def names(self) -> list[list[Offsets]]:
        """Where the text has each speaker's name or an alias. The longest match wins."""
        owners, words = self._owners(), list(_WORD.finditer(self.text))
        longest = {key[0]: len(key) for key in sorted(owners, key=len)}
        places: list[list[Offsets]] = [[] for _ in self.speakers]
        free = 0
        for index, word in enumerate(words):
            most = max(longest.get(word[0], 0), longest.get(word[0].lower(), 0))
            for size in range(most if index >= free else 0, 0, -1):
                run = words[index : index + size]
                if own := owners.get(name_key(" ".join(each[0] for each in run))):
                    # The next word may be the rest of this name, and someone else's alias.
                    free = index + size + self.text.startswith((" ", "\n"), run[-1].end())
                    if len(own) == 1:
                        places[min(own)].append((word.start(), run[-1].end()))
                    break
        return places

    def _owners(self) -> dict[tuple[str, ...], set[int]]:
        """A speaker's own name outranks another's alias."""
        by_alias: dict[tuple[str, ...], set[int]] = defaultdict(set)
        by_name: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for number, speaker in enumerate(self.speakers):
            if speaker.named:
                by_name[name_key(speaker.name)].add(number)
                for alias in speaker.aliases:
                    by_alias[name_key(alias)].add(number)
        return {key: own for key, own in (by_alias | by_name).items() if key}

    @cached_property
    def sources(self) -> list[Offsets | None]:
        """Each quote's source or else its speaker's nearest mention or name (section 6).

        Mentions in the narration come first, since no other can be a candidate.
        """
        layout, places = Layout(self.text), []
        for speaker, names in zip(self.speakers, self.names, strict=True):
            own = sorted({*speaker.mentions, *names})
            places.append([each for each in own if not layout.stretch_at(each[0])] or own)
        return [
            None
            if quote.speaker is None
            else quote.source or _nearest(places[quote.speaker], quote)
            for quote in self.quotes
        ]


def name_key(name: str) -> tuple[str, ...]:
    """A single word keeps its case, or "Will" and "Rose" would be everywhere."""
    words = _WORD.findall(name)
    return tuple(words if len(words) == 1 else map(str.lower, words))


def _nearest(places: list[Offsets], quote: QuoteData) -> Offsets | None:
    at = bisect_left(places, (quote.start, 0))
    return min(
        places[max(at - 1, 0) : at + 1],
        key=lambda place: max(quote.start - place[1], place[0] - quote.end),
        default=None,
    )
