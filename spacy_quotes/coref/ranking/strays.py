"""Strays, which are chains without a name, and hosts, which are the chains that each might join.

A link only looks back from one mention. Seen whole, "the boy ... he ... his" may plainly be someone
who is named later, or whom the others address by name.
"""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from ...mentions.table import DESCRIPTION, HE, POSSESSOR, SHE, I
from .chances import chosen
from .linking import Links

_HOSTS = 10  # weighed for each stray
_SAMPLED = 8  # of a long stray's mentions
_MOST_USERS = 50  # chains kept for one wording, so that cost stays linear
_OFTEN, _PARTNER = 4, 0.04  # descriptions in a stray, and the share of them that meet a partner
# How much each of the mentions on either side of a stray's speaks for its own chain as a host.
_OFFSETS = np.arange(-36, 36)
_NEARNESS = 1 / (1 + np.abs(_OFFSETS + 0.5) / 12) ** 2
_SAME_WORDING = 20  # on the same scale


class Strays:
    """Chains are counted from 0 here, and `numbers` has their numbers in the other passes."""

    def __init__(self, links: Links) -> None:
        self.links = links
        problem, table = links.problem, links.problem.table
        self.numbers, self.chain = np.unique(list(map(chosen, links.chances)), return_inverse=True)
        self.named = self.numbers < len(problem.groups)
        self.size = np.bincount(self.chain)
        self.members = np.split(np.argsort(self.chain, kind="stable"), np.cumsum(self.size[:-1]))
        self.first = np.array([own[0] for own in self.members])
        self.sources = self.total(problem.source_of >= 0)
        self.nouns = self.total(table.cls == DESCRIPTION)
        self.pronouns = self.total((table.cls == HE) | (table.cls == SHE))
        self.tags = self.total((problem.source_of >= 0) & (table.cls == DESCRIPTION))
        self.gender = np.tanh(self.total(problem.gender))

        is_single = (self.pronouns + self.nouns > 0) & (self.total(table.plural) * 2 < self.size)
        is_nameless = is_single & (self.numbers >= len(problem.genders))
        self.strays = np.flatnonzero(is_nameless & (self.pronouns + self.sources > 0))
        narrates = self.total((table.cls == I) & (table.quote < 0)) > 0
        may_host = (self.named | (is_nameless & (self.sources > 0) & (self.nouns > 0))) & ~narrates
        self._hosting = np.flatnonzero(may_host[self.chain] & (table.cls <= DESCRIPTION))

        self.clashes = Counter[tuple[int, int]]()  # how often the grammar tells two chains apart
        self._owners = defaultdict[int, list[int]](list)  # "her", for the stray "her agent"
        for phrase, other in problem.distinct.items():
            one, two = int(self.chain[phrase]), int(self.chain[other])
            self.clashes.update([(one, two), (two, one)])
            if table.role[other] == POSSESSOR and self.size[one] < _SAMPLED:
                self._owners[one].append(two)
        self._users = self._index_wordings()
        self.hosts = np.full((len(self.strays), _HOSTS), -1)
        for row, stray in zip(self.hosts, self.strays.tolist(), strict=True):
            hosts = self._likeliest_hosts(stray)[:_HOSTS]
            row[: len(hosts)] = hosts

    def total(self, of_mentions: np.ndarray) -> np.ndarray:
        return np.bincount(self.chain, of_mentions, len(self.numbers))

    def sample(self, chain: int) -> np.ndarray:
        """A bounded number of a chain's mentions, evenly spread."""
        members = self.members[chain]
        if len(members) <= _SAMPLED:
            return members
        return members[np.arange(_SAMPLED) * (len(members) - 1) // (_SAMPLED - 1)]

    def worded_alike(self, stray: int, part: str) -> Counter[int]:
        """How often each possible host uses the "text", or the "head_word", of its descriptions."""
        table, sample = self.links.problem.table, self.sample(stray)
        alike: Counter[int] = Counter()
        wordings = getattr(table, part)[sample[table.cls[sample] == DESCRIPTION]]
        for wording in dict.fromkeys(wordings.tolist()):
            alike.update(self._users.get((part, wording), ()))
        return alike

    def _index_wordings(self) -> dict[tuple[str, int], Counter[int]]:
        table = self.links.problem.table
        descriptions = self._hosting[table.cls[self._hosting] == DESCRIPTION]
        chains = self.chain[descriptions].tolist()
        users: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        for part in ("text", "head_word"):
            wordings = getattr(table, part)[descriptions].tolist()
            for wording, chain in zip(wordings, chains, strict=True):
                if len(own := users[part, wording]) < _MOST_USERS or chain in own:
                    own[chain] += 1
        return users

    def _likeliest_hosts(self, stray: int) -> np.ndarray:
        """Named chains, and larger unnamed ones, that are nearby or are described alike."""
        places = np.searchsorted(self._hosting, self.sample(stray))[:, None] + _OFFSETS
        row, column = np.nonzero((places >= 0) & (places < len(self._hosting)))
        nearby, alike = self._hosting[places[row, column]], self.worded_alike(stray, "text")
        votes = np.concatenate([self.chain[nearby], np.array(list(alike), int)])
        weights = np.concatenate([_NEARNESS[column], [_SAME_WORDING * n for n in alike.values()]])
        chains, local = np.unique(votes, return_inverse=True)
        scores = np.bincount(local, weights, len(chains))

        person, size = self.links.problem.table.person, self.size[chains] - self.size[stray]
        fits = self.named[chains] | (size > 0) | ((size == 0) & (chains < stray))
        fits &= self.gender[chains] * self.gender[stray] > -0.5
        fits &= person[self.first[chains]] == person[self.first[stray]]
        for other in (*self._owners.get(stray, ()), *self._partners(stray)):
            fits &= chains != other
        return chains[fits][np.argsort(-scores[fits], kind="stable")]

    def _partners(self, stray: int) -> list[int]:
        """The named chains that the stray keeps answering, or shares sentences with."""
        if self.nouns[stray] < _OFTEN:
            return []
        problem, members = self.links.problem, self.members[stray]
        mentions, met = problem.mentions, Counter[int]()
        for index in members[problem.table.cls[members] == DESCRIPTION].tolist():
            mention, turn = mentions.all[index], problem.source_of[index]
            near = mentions.all[max(index - 3, 0) : index + 4]
            others = [other for other in near if other.sentence == mention.sentence]
            if turn >= 0:
                others += filter(None, mentions.sources[max(turn - 1, 0) : turn + 2])
            names = (m.index for m in others if m.name and m.quote == mention.quote)
            met.update({int(self.chain[name]) for name in names})
        return [chain for chain, n in met.items() if n >= max(2, _PARTNER * self.nouns[stray])]
