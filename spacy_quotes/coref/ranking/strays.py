"""Chains without a name, and the chains that each might be part of.

A link only looks back from one mention. Seen whole, "the boy ... he ... his" may plainly be someone
who is named later, or whom the others address by name.
"""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from ...mentions.table import (
    DESCRIPTION,
    HE,
    NAME,
    POSSESSOR,
    SHE,
    SUBJECT,
    THEY,
    I,
    indirect_share,
    log_scale,
    stack,
)
from .linking import Links

HOSTS = 10  # weighed for each stray
_NEARBY = 12  # mentions on either side whose chains are weighed
_REACH = 250  # words around a stray
_OFTEN, _PARTNER = 4, 0.04  # descriptions in a stray, and the share of them that meet a partner
_SAMPLED = 8  # of a long stray's mentions


class Strays:
    def __init__(self, links: Links) -> None:
        self._links, self._problem = links, links.problem
        table, problem = self._problem.table, self._problem
        self.numbers, self.chain = np.unique(
            [next(iter(c)) for c in links.chances], return_inverse=True
        )
        self.named = self.numbers < len(problem.groups)
        self._is_source = problem.source_of >= 0
        self.size, self._sources = self._total(table.cls >= 0), self._total(self._is_source)
        self.pronouns = self._total((table.cls == HE) | (table.cls == SHE))
        self.tags = self._total(self._is_source & (table.cls == DESCRIPTION))
        self._nouns = self._total(table.cls == DESCRIPTION)
        self.members = np.split(
            np.argsort(self.chain, kind="stable"), np.cumsum(self.size[:-1]).astype(int)
        )
        self._first = np.array([own[0] for own in self.members])
        self._gender = np.tanh(self._total(problem.gender))
        third_person = (self.pronouns + self._nouns > 0) & (
            self._total(table.plural) * 2 < self.size
        )
        matters = (self.pronouns > 0) | (self._sources > 0)
        unnamed = self.numbers >= len(problem.genders)
        self.strays = np.flatnonzero(unnamed & third_person & matters)
        self._may_host = self.named | (
            unnamed & third_person & (self._sources > 0) & (self._nouns > 0)
        )
        self._may_host &= self._total((table.cls == I) & (table.quote < 0)) == 0
        self._hosting = np.flatnonzero(self._may_host[self.chain] & (table.cls <= DESCRIPTION))
        self._clashes = Counter[tuple[int, int]]()
        self._owns = Counter[tuple[int, int]]()  # a short stray, and the possessor in "her agent"
        for pair in problem.distinct.items():
            one, two = self.chain[list(pair)].tolist()
            self._owns[one, two] += table.role[pair[1]] == POSSESSOR and self.size[one] < _SAMPLED
            self._clashes.update([(one, two), (two, one)])
        self._wordings = self._index_wordings()
        hosts = [self._hosts(stray) for stray in self.strays.tolist()]
        self.hosts: np.ndarray = np.array(hosts, np.int64).reshape(-1, HOSTS)
        self.features = self._describe()

    def _total(self, weights: np.ndarray) -> np.ndarray:
        return np.bincount(self.chain, weights, len(self.numbers))

    def _index_wordings(self) -> dict[tuple[str, int], Counter[int]]:
        """How often each chain that may be a host uses each description, and each head."""
        table = self._problem.table
        wordings: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        for index in np.flatnonzero(
            (table.cls == DESCRIPTION) & self._may_host[self.chain]
        ).tolist():
            for key in (("text", table.text[index]), ("head", table.head_word[index])):
                if len(wordings[key]) < 50 or self.chain[index] in wordings[key]:
                    wordings[key][self.chain[index]] += 1
        return wordings

    def _sample(self, stray: int) -> np.ndarray:
        members = self.members[stray]
        return (
            members[np.unique(np.linspace(0, len(members) - 1, _SAMPLED).astype(int))]
            if len(members) > _SAMPLED
            else members
        )

    def _shared(self, stray: int, column: str) -> Counter[int]:
        table, sample = self._problem.table, self._sample(stray)
        values = (table.text if column == "text" else table.head_word)[
            sample[table.cls[sample] == DESCRIPTION]
        ]
        shared: Counter[int] = Counter()
        for value in dict.fromkeys(values.tolist()):
            shared.update(self._wordings.get((column, value), ()))
        return shared

    def _hosts(self, stray: int) -> list[int]:
        """Named chains, and larger unnamed ones, that are nearby or are described alike."""
        offsets = np.arange(-3 * _NEARBY, 3 * _NEARBY)
        places = np.searchsorted(self._hosting, self._sample(stray))[:, None] + offsets
        inside = (places >= 0) & (places < len(self._hosting))
        weights = np.broadcast_to(1 / (1 + np.abs(offsets + 0.5) / _NEARBY) ** 2, places.shape)[
            inside
        ]
        alike = self._shared(stray, "text")
        chains = np.concatenate(
            [self.chain[self._hosting[places[inside]]], np.array(list(alike), int)]
        )
        chains, local = np.unique(chains, return_inverse=True)
        scores = np.bincount(
            local, np.concatenate([weights, 20 * np.array(list(alike.values()))]), len(chains)
        )
        person = self._problem.table.person
        fits = (self._gender[chains] * self._gender[stray] > -0.5) & (
            person[self._first[chains]] == person[self._first[stray]]
        )
        larger = (self.size[chains] > self.size[stray]) | (
            (self.size[chains] == self.size[stray]) & (chains < stray)
        )
        fits &= np.array([not self._owns[stray, chain] for chain in chains.tolist()], bool)
        fits &= (self.named[chains] | larger) & ~np.isin(chains, self._partners(stray))
        return [*chains[fits][np.argsort(-scores[fits], kind="stable")].tolist(), *[-1] * HOSTS][
            :HOSTS
        ]

    def _partners(self, stray: int) -> list[int]:
        """The named chains that the stray keeps answering, or shares sentences with."""
        problem, members = self._problem, self.members[stray]
        nouns = members[problem.table.cls[members] == DESCRIPTION]
        if len(nouns) < _OFTEN:
            return []
        met: Counter[int] = Counter()
        for index in nouns.tolist():
            mention, turn = problem.mentions.all[index], problem.source_of[index]
            others = problem.mentions.all[max(index - 3, 0) : index + 4]
            others = [other for other in others if other.sentence == mention.sentence]
            others += filter(
                None, problem.mentions.sources[max(turn - 1, 0) : turn + 2] if turn >= 0 else ()
            )
            met.update(
                {int(self.chain[m.index]) for m in others if m.name and m.quote == mention.quote}
            )
        return [chain for chain, count in met.items() if count >= max(2, _PARTNER * len(nouns))]

    def _describe(self) -> np.ndarray:
        problem, table, size, first = self._problem, self._problem.table, self.size, self._first
        narrated = table.quote < 0
        shares = (
            narrated,
            table.vocative,
            table.role == SUBJECT,
            self._is_source,
            table.cls == NAME,
            table.cls == THEY,
        )
        return np.concatenate(
            [
                self._links.features.of_mentions[first],
                stack(
                    self.named,
                    log_scale(size),
                    log_scale(self._sources),
                    size / size.max(),
                    self.pronouns / size,
                    self._nouns / size,
                    np.abs(self._gender),
                    *(self._total(each) / size for each in shares),
                    log_scale(np.minimum(table.first[first], 3000)),
                    log_scale(np.minimum(len(problem.mentions.reading.roles), 5000)),
                    indirect_share(problem.mentions),
                ),
            ],
            axis=1,
        )

    def inputs(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """As for the antecedent ranker, with strays as anaphors and hosts as antecedents."""
        strays, hosts = self.strays[rows], self.hosts[rows]
        present = hosts >= 0
        hosts = np.where(present, hosts, strays[:, None])
        used, local = np.unique(np.column_stack([strays, hosts]), return_inverse=True)
        local = local.reshape(len(rows), -1)
        vectors, table = self._problem.mentions.reading.vectors, self._problem.table
        return {
            "vectors": np.array(
                [vectors[table.row[self._sample(n)]].astype(np.float32).mean(axis=0) for n in used]
            ),
            "features": self.features[used],
            "anaphors": local[:, 0],
            "antecedents": local[:, 1:],
            "pairs": np.array(
                [self._pairs(*each) for each in zip(strays.tolist(), hosts, strict=True)]
            ),
            "present": present,
        }

    def _pairs(self, stray: int, hosts: np.ndarray) -> np.ndarray:
        problem, table, links = self._problem, self._problem.table, self._links
        members, sample = self.members[stray], self._sample(stray)
        numbers, own = self.numbers[hosts].tolist(), int(self.numbers[stray])
        bounds = np.searchsorted(table.first, table.first[sample, None] + [-_REACH, _REACH])
        near = np.unique(np.concatenate([np.arange(*each) for each in bounds]))
        narrated, is_name = table.quote[near] < 0, table.cls[near] == NAME
        turns = problem.source_of[members][self._is_source[members]][-50:]
        turn = np.abs(problem.turn[near, None] - turns).min(axis=1, initial=9) + 9 * (
            problem.turn[near] < 0
        )
        distance = np.abs(table.first[near, None] - table.first[sample]).min(axis=1)
        same_sentence = (table.sentence[near, None] == table.sentence[sample]).any(axis=1)
        vocative, source = table.vocative[near], self._is_source[near]
        signs = np.array(
            [
                narrated & is_name,
                narrated & is_name & (near < members[0]),
                narrated & is_name & (near > members[-1]),
                narrated & (table.cls[near] > DESCRIPTION),
                narrated & (table.role[near] == SUBJECT),
                ~narrated & is_name,
                is_name * 20 / (10 + distance),
                is_name & same_sentence,
                ~is_name & same_sentence,
                vocative,
                vocative * (turn == 1),
                ~narrated & (turn == 0) & (table.cls[near] <= DESCRIPTION),
                source & (turn == 1),
                source & (turn == 2),
                [links.chances[n].get(own, 0) for n in near.tolist()],
            ],
            np.float32,
        )
        counts = signs @ (self.chain[near, None] == hosts)
        doubts = np.array(
            [[links.leanings.get(n, {}).get(host, 0) for host in numbers] for n in sample.tolist()]
        )
        heads = {
            problem.mentions.all[n].head_word
            for n in sample.tolist()
            if table.cls[n] == DESCRIPTION
        }
        debut = table.first[self._first[hosts]] - table.first[members[0]]
        same_text, same_head = self._shared(stray, "text"), self._shared(stray, "head")
        agreement = self._gender[hosts] * self._gender[stray]
        return stack(
            *log_scale(counts),
            *(counts[:7] / (0.5 + (counts[:7] * (hosts != stray)).sum(axis=1, keepdims=True))),
            doubts.mean(axis=0),
            doubts.max(axis=0),
            doubts[0],
            [links.introductions.get(host, {}).get(own, 0) for host in numbers],
            [
                host < len(problem.roles) and not heads.isdisjoint(problem.roles[host])
                for host in numbers
            ],
            log_scale(np.array([same_text[host] for host in hosts.tolist()])),
            log_scale(np.array([same_head[host] for host in hosts.tolist()])),
            debut > 0,
            self._first[hosts] > members[-1],
            log_scale(np.minimum(np.abs(debut), 3000)),
            agreement,
            [min(self._clashes[stray, host], 2) for host in hosts.tolist()],
            log_scale(np.arange(len(hosts))),
        )
