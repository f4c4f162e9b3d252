"""Which mentions the network must resolve, and the antecedents that it weighs."""

from __future__ import annotations

from collections import defaultdict, deque
from itertools import islice, pairwise

import numpy as np

from ...mentions.mention import Mention, Mentions
from ...mentions.table import HE, NAME, SHE, I, MentionTable
from ..names import group_names
from ..narrator import is_narrator, narrators_name
from ..roles import role_holders, title_head
from ..singular_they import singular_they

RECENT, NARRATED, NAMED, PROMINENT, SAME_HEAD = 12, 12, 7, 2, 2  # antecedents of each sort
WIDTH = 28  # the most antecedents in all; the sorts overlap
UNSETTLED = -1
_COPULAS = ("is", "was", "be", "been", "being", "became", "become", "am")


class Problem:
    """Rules settle names, roles, the narrator and singular "they". The rest are anaphors."""

    def __init__(self, mentions: Mentions) -> None:
        self.mentions = mentions
        self.groups = group_names(mentions)
        self.table = MentionTable(mentions.reading, mentions.all)
        self.order = _reading_order(mentions)
        # The last number is the narrator's, if they have no name.
        self.genders = np.array([*(group.femaleness(mentions) for group in self.groups), 0.0])
        self.settled = self._settle()
        firsts = {group.mentions[0].index for group in self.groups}
        self.anaphors = [n for n in self.order if self.settled[n] == UNSETTLED or n in firsts]
        self.distinct = _distinct(mentions)
        self._describe()
        options = self._options()
        self.antecedents = np.where(self._cannot_be(options), -1, options)

    def chain_from(self, mention: int) -> int:
        """The number of the chain that a mention would start."""
        return len(self.genders) + mention

    def _settle(self) -> list[int]:
        settled = [UNSETTLED] * len(self.mentions.all)
        number = {group: n for n, group in enumerate(self.groups)}
        for group in self.groups:
            for mention in group.mentions:
                settled[mention.index] = number[group]
        named = narrators_name(self.mentions, self.groups)
        for mention in filter(is_narrator, self.mentions.all):
            settled[mention.index] = number[named] if named else len(self.groups)
        for rule in (singular_they, role_holders):
            for mention, group in rule(self.mentions, self.groups).items():
                settled[mention.index] = number[group]
        return settled

    def _options(self) -> np.ndarray:
        """For each anaphor, a bounded row of earlier mentions, padded with -1."""
        mentions, anaphors = self.mentions.all, set(self.anaphors)
        recent: deque[int] = deque(maxlen=RECENT)
        narrated: deque[int] = deque(maxlen=NARRATED)
        with_head: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=SAME_HEAD))
        last_of: dict[int, int] = {}  # each named group's last mention, the latest group last
        by_size = sorted(range(len(self.groups)), key=lambda n: -len(self.groups[n].mentions))
        rows = []
        for index in self.order:
            mention, group = mentions[index], self.settled[index]
            if index in anaphors:
                named = islice(reversed(last_of.values()), NAMED)
                prominent = (last_of[n] for n in by_size[:PROMINENT] if n in last_of)
                row = dict.fromkeys(
                    (*with_head[mention.head_word], *recent, *named, *prominent, *narrated)
                )
                rows.append([*row, *[-1] * WIDTH][:WIDTH])
            if _is_predicate(self.mentions, mention):
                continue
            recent.appendleft(index)
            head = (mention.title and title_head(mention)) or mention.head_word
            with_head[head].appendleft(index)
            if mention.quote is None and not mention.plural:
                narrated.appendleft(index)
            if group != UNSETTLED:
                last_of.pop(group, None)
                last_of[group] = index
        return np.array(rows, np.int64).reshape(-1, WIDTH)

    def _cannot_be(self, j: np.ndarray) -> np.ndarray:
        """Which of the earlier mentions `j` the rules bar for each anaphor `i`."""
        table, i = self.table, np.array(self.anaphors, int)[:, None]
        # A phrase is not the one inside it: "his lawyer" is not "his".
        barred = (table.first[j] < table.stop[i]) & (table.first[i] < table.stop[j])
        barred |= np.isin(table.cls[i], (I, HE, SHE)) & (table.plural[j] == 1)
        # "The campaign" is not its candidate, however the text mixes them.
        kind = (table.person - table.organization) * (1 - table.plural)
        barred |= kind[i] * kind[j] < 0
        # The narration never calls its narrator "he" or "she".
        narrator = self.group[(table.cls == I) & (table.quote < 0)][:1]
        is_someone_else = (table.quote[i] < 0) & (table.cls[i] != I) & (table.plural[i] == 0)
        return barred | (np.isin(self.group[j], narrator) & is_someone_else)

    def _describe(self) -> None:
        table, mentions = self.table, self.mentions
        self.group = np.array(self.settled, np.int64)
        known = self.group != UNSETTLED
        self.gender = np.where(known & (table.cls == NAME), self.genders[self.group], table.gender)
        self.source_of = np.full(len(known), -1)
        for quote, source in enumerate(mentions.sources):
            if source:
                self.source_of[source.index] = quote
        # Quotes and sources share a numbering, in which "I" and "you" can count turns.
        self.turn = np.where(table.quote >= 0, table.quote, self.source_of)
        self.roles: list[set[str]] = [set() for _ in self.genders]
        for mention, group in zip(mentions.all, self.settled, strict=True):
            if group != UNSETTLED:
                self.roles[group] |= {title_head(mention) or "", mention.head_word}


def _distinct(mentions: Mentions) -> dict[int, int]:
    """For a mention, an earlier one that it cannot be: "[[his] mother]" and "[Tom] saw [him]"."""
    distinct = {}
    for one, two in pairwise(mentions.all):
        if two.stop < one.stop and two.role == "possessor":
            distinct[one.index] = two.index
        elif one.role == "subject" and two.role == "object" and 0 < two.first - one.stop <= 3:
            is_reflexive = two.text.lower().endswith(("self", "selves"))
            if not is_reflexive:
                distinct[two.index] = one.index
    return distinct


def _is_predicate(mentions: Mentions, mention: Mention) -> bool:
    """After "Ann was a doctor", "she" is Ann. A link to the role would lose her name."""
    verb = mentions.reading.form(mention.first - 1)
    return mention.form == "description" and mention.role != "subject" and verb in _COPULAS


def _reading_order(mentions: Mentions) -> list[int]:
    """By where mentions end, but each source before its quote, so that "I" can point back to it."""
    places = [float(mention.end) for mention in mentions.all]
    for quote, source in zip(mentions.quotes, mentions.sources, strict=True):
        if source and quote.type == "direct":
            places[source.index] = min(places[source.index], quote.start - 0.5)
    return sorted(range(len(places)), key=places.__getitem__)
