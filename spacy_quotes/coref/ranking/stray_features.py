"""What the second network sees of each chain, and of each stray beside a host."""

from __future__ import annotations

from math import log1p

import numpy as np

from ...mentions.table import DESCRIPTION, NAME, SUBJECT, THEY, indirect_share, log_scale, stack
from .features import options
from .strays import Strays

_REACH = np.array([-250, 250])  # words around a stray
_SHARED = 7  # so many of the signs are also given as shares among the hosts
_LAST_TURNS, _FAR = 50, 9  # the stray's quotes that are compared, and any distance in turns beyond


class StrayFeatures:
    def __init__(self, strays: Strays) -> None:
        self.strays, self._problem = strays, strays.links.problem
        problem, table, size = self._problem, self._problem.table, strays.size
        signs = (
            table.quote < 0,
            table.vocative,
            table.role == SUBJECT,
            problem.source_of >= 0,
            table.cls == NAME,
            table.cls == THEY,
        )
        of_chains = stack(
            strays.named,
            log_scale(size),
            log_scale(strays.sources),
            size / size.max(),
            strays.pronouns / size,
            strays.nouns / size,
            np.abs(strays.gender),
            *(strays.total(sign) / size for sign in signs),
            log_scale(np.minimum(table.first[strays.first], 3000)),
            log_scale(np.minimum(len(problem.mentions.reading.roles), 5000)),
            indirect_share(problem.mentions),
        )
        self._of_chains = np.hstack([strays.links.features.of_mentions[strays.first], of_chains])

    def inputs(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """As for the first network, with strays as anaphors and hosts as antecedents."""
        strays, present = self.strays.strays[rows], self.strays.hosts[rows] >= 0
        hosts = np.where(present, self.strays.hosts[rows], strays[:, None])
        used, places = options(strays, hosts)
        vectors, row = self._problem.mentions.reading.vectors, self._problem.table.row
        samples = (vectors[row[self.strays.sample(chain)]] for chain in used.tolist())
        return places | {
            "vectors": np.array([own.sum(axis=0, dtype=np.float32) / len(own) for own in samples]),
            "features": self._of_chains[used],
            "pairs": self._pairs(strays, hosts),
            "present": present,
        }

    def _pairs(self, strays: np.ndarray, hosts: np.ndarray) -> np.ndarray:
        each = list(zip(strays.tolist(), hosts, strict=True))
        counts = np.stack([self._company(*pair) for pair in each], axis=1)
        totals = (counts[:_SHARED] * (hosts != strays[:, None])).sum(axis=2, keepdims=True)
        chains, words = self.strays, self._problem.table.first
        debut = words[chains.first[hosts]] - words[chains.first[strays], None]
        lasts = np.array([chains.members[stray][-1] for stray in strays.tolist()])
        clashes = [[chains.clashes[stray, host] for host in own.tolist()] for stray, own in each]
        return stack(
            *log_scale(counts),
            *(counts[:_SHARED] / (0.5 + totals)),
            *np.array([self._ties(*pair) for pair in each]).transpose(2, 0, 1),
            debut > 0,
            chains.first[hosts] > lasts[:, None],
            log_scale(np.minimum(np.abs(debut), 3000)),
            chains.gender[hosts] * chains.gender[strays, None],
            np.minimum(clashes, 2),
            log_scale(np.arange(hosts.shape[1])),
        )

    def _company(self, stray: int, hosts: np.ndarray) -> np.ndarray:
        """How often each host is mentioned near the stray, in each of several ways."""
        problem, table, strays = self._problem, self._problem.table, self.strays
        members, sample = strays.members[stray], strays.sample(stray)
        bounds = np.searchsorted(table.first, table.first[sample, None] + _REACH).tolist()
        near = np.unique(np.concatenate([np.arange(*each) for each in bounds]))
        belongs = strays.chain[near, None] == hosts
        is_host = belongs.any(axis=1)
        near, belongs = near[is_host], belongs[is_host]

        turns = problem.source_of[members]
        turns, turn = turns[turns >= 0][-_LAST_TURNS:], problem.turn[near]
        turn = np.abs(turn[:, None] - turns).min(axis=1, initial=_FAR) + _FAR * (turn < 0)
        distance = np.abs(table.first[near, None] - table.first[sample]).min(axis=1)
        same_sentence = (table.sentence[near, None] == table.sentence[sample]).any(axis=1)
        cls, narrated, vocative = table.cls[near], table.quote[near] < 0, table.vocative[near]
        is_name, is_source, number = (
            cls == NAME,
            problem.source_of[near] >= 0,
            strays.numbers[stray],
        )
        signs = [
            narrated & is_name,
            narrated & is_name & (near < members[0]),
            narrated & is_name & (near > members[-1]),
            narrated & (cls > DESCRIPTION),
            narrated & (table.role[near] == SUBJECT),
            ~narrated & is_name,
            is_name * 20 / (10 + distance),
            is_name & same_sentence,
            ~is_name & same_sentence,
            vocative,
            vocative * (turn == 1),
            ~narrated & (turn == 0) & (cls <= DESCRIPTION),
            is_source & (turn == 1),
            is_source & (turn == 2),
            [strays.links.chances[n].get(int(number), 0) for n in near.tolist()],
        ]
        return np.array(signs, np.float32) @ belongs

    def _ties(self, stray: int, hosts: np.ndarray) -> list[tuple]:
        """For each host: what the first pass made of the two, and what their wordings share."""
        problem, strays, links = self._problem, self.strays, self.strays.links
        sample = [problem.mentions.all[n] for n in strays.sample(stray).tolist()]
        leanings = [links.leanings.get(mention.index, {}) for mention in sample]
        heads = {mention.head_word for mention in sample if mention.form == "description"}
        same_text, same_head = (strays.worded_alike(stray, part) for part in ("text", "head_word"))
        own, ties = int(strays.numbers[stray]), []
        for host, number in zip(hosts.tolist(), strays.numbers[hosts].tolist(), strict=True):
            doubts = [each.get(number, 0.0) for each in leanings]
            tie = (
                sum(doubts) / len(doubts),
                max(doubts),
                doubts[0],
                links.introductions.get(number, {}).get(own, 0),
                number < len(problem.roles) and not heads.isdisjoint(problem.roles[number]),
                log1p(same_text.get(host, 0)) / 3,
                log1p(same_head.get(host, 0)) / 3,
            )
            ties.append(tie)
        return ties
