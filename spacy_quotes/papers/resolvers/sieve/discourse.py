"""What every sieve works on."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator

from ....mentions.mention import Mention, Mentions
from ..referring import Expression
from .clusters import Clusters

# A sieve proposes antecedents for mentions, the best first. The first that agrees is taken
# before the sieve goes on, so it sees the effect of its own links.
Proposals = Iterator[tuple[Mention, Iterable[Mention]]]

MOST_CANDIDATES = 48  # which keeps the cost linear, however long the sentences


class Discourse:
    def __init__(
        self,
        mentions: Mentions,
        expressions: dict[Mention, Expression],
        *,
        window: int,
        pronoun_window: int,
    ) -> None:
        self.mentions = mentions
        self.shown = expressions
        self.clusters = Clusters(mentions, expressions)
        self.window = window
        self.pronoun_window = min(pronoun_window, window)
        self.in_order = sorted(mentions.all, key=lambda mention: mention.head)
        self.quoted: dict[int, list[Mention]] = defaultdict(list)
        for mention in self.in_order:
            if mention.quote is not None:
                self.quoted[mention.quote].append(mention)

    def with_earlier(
        self, key: Callable[[Mention], Hashable]
    ) -> Iterator[tuple[Mention, Iterator[Mention]]]:
        """Each mention that has a key, and those in the window with the same, the latest first."""
        seen: dict[Hashable, deque[Mention]] = defaultdict(lambda: deque(maxlen=MOST_CANDIDATES))
        for mention in self.in_order:
            if value := key(mention):
                oldest = mention.sentence - self.window
                yield mention, (each for each in seen[value] if each.sentence >= oldest)
                seen[value].appendleft(mention)

    def link(self, proposals: Proposals) -> list[tuple[Mention, Mention]]:
        """Join each mention to its first antecedent that agrees, and list the new links."""
        clusters, links = self.clusters, []
        for mention, antecedents in proposals:
            found = next((each for each in antecedents if clusters.may_join(mention, each)), None)
            if found and clusters[found] is not clusters[mention]:
                clusters.join(mention, found)
                links.append((mention, found))
        return links
