"""The candidates of O'Keefe et al. (2013), section 5: the last 15 mentions before each quote."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from ..mentions.mention import Mention, Mentions


class Shortlist:
    def __init__(self, mentions: Mentions, in_chains: Iterable[Mention], limit: int) -> None:
        self._mentions, self._limit = mentions, limit
        outside_marks = (mention for mention in in_chains if mention.quote is None)
        self.narrated = sorted(outside_marks, key=lambda m: (m.start, m.end))
        self._starts = [mention.start for mention in self.narrated]

    def of_quote(self, index: int) -> list[Mention]:
        """The last mentions in the quote's paragraph or before it, the latest first.

        In a paragraph with more mentions after the quote than would leave room for those before
        it, the farthest are left out.
        """
        layout, quote = self._mentions.reading.layout, self._mentions.quotes[index]
        _, paragraph_end = layout.paragraphs[layout.paragraph_at(quote.end - 1)]
        stop = bisect_right(self._starts, paragraph_end)
        after = bisect_right(self._starts, quote.end)
        stop = min(stop, after + (self._limit + 1) // 2)
        return self.narrated[max(stop - self._limit, 0) : stop][::-1]
