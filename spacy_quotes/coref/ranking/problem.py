"""Which mentions the network must resolve, the antecedents it weighs, and their features."""

from __future__ import annotations

from collections import defaultdict, deque
from itertools import islice, pairwise

import numpy as np

from ...mentions.mention import Mention, Mentions
from ...mentions.table import (
    DESCRIPTION,
    HE,
    SHE,
    SUBJECT,
    I,
    MentionTable,
    indirect_share,
    log_scale,
    stack,
)
from ...mentions.trail import Trail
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
        self.antecedents = self._antecedents()
        self.distinct = _distinct(mentions)
        self._describe()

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

    def _antecedents(self) -> np.ndarray:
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
            with_head[(mention.title and title_head(mention)) or mention.head_word].appendleft(
                index
            )
            if mention.quote is None and not mention.plural:
                narrated.appendleft(index)
            if group != UNSETTLED:
                last_of.pop(group, None)
                last_of[group] = index
        j, i = np.array(rows, np.int64).reshape(-1, WIDTH), np.array(self.anaphors, int)[:, None]
        table = self.table
        # A phrase is not the one inside it: "his lawyer" is not "his".
        barred = (table.first[j] < table.stop[i]) & (table.first[i] < table.stop[j])
        # "The campaign" is not its candidate, however the text mixes them.
        other_kind = (table.organization[i] & table.person[j]) | (
            table.person[i] & table.organization[j]
        )
        barred |= np.isin(table.cls[i], (I, HE, SHE)) & (table.plural[j] == 1)
        # The narration never calls its narrator "he" or "she".
        settled = np.array(self.settled)
        narrators = settled[(table.cls == I) & (table.quote < 0)][:1]
        barred |= (
            np.isin(settled[j], narrators)
            & (table.quote[i] < 0)
            & (table.cls[i] != I)
            & (table.plural[i] == 0)
        )
        return np.where(barred | (other_kind > 0) & (table.plural[i] + table.plural[j] == 0), -1, j)

    def _describe(self) -> None:
        table, mentions = self.table, self.mentions
        self.group = np.array(self.settled, np.int64)
        known = self.group != UNSETTLED
        self.gender = np.where(known & (table.cls == 0), self.genders[self.group], table.gender)
        self.place = np.argsort(self.order) if self.order else np.zeros(0, int)
        self.narrated_place = np.cumsum(table.quote < 0)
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
        sizes = np.bincount(self.group[known], minlength=len(self.genders))
        speaking = np.bincount(self.group[known & (self.source_of >= 0)], minlength=len(sizes))
        is_first = np.zeros(len(known), bool)
        is_first[[group.mentions[0].index for group in self.groups]] = True
        roles = np.array(mentions.reading.roles)
        self._last_subject = np.maximum.accumulate(
            np.where(roles == "subject", np.arange(len(roles)), -1)
        )
        narrated = known & (table.quote < 0)
        self._trail = Trail(self.group[narrated], table.first[narrated])
        new_sentence = np.diff(table.sentence, prepend=-1) != 0
        self.features = np.concatenate(
            [
                table.features,
                stack(
                    self.gender,
                    known,
                    known * sizes[self.group] / max(sizes.max(), 1),
                    known * speaking[self.group] / max(speaking.max(), 1),
                    known * log_scale(np.minimum(sizes[self.group], 20)),
                    is_first,
                    self.source_of >= 0,
                    new_sentence,
                    np.diff(table.paragraph, prepend=-1) != 0,
                    log_scale(np.minimum(np.bincount(table.text)[table.text], 30))
                    * (table.cls == DESCRIPTION),
                    np.full(len(known), indirect_share(mentions)),
                ),
            ],
            axis=1,
        )

    def inputs(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """What the network needs to resolve some of the anaphors."""
        anaphors, antecedents = np.array([self.anaphors[n] for n in rows]), self.antecedents[rows]
        present = antecedents >= 0
        antecedents = np.where(present, antecedents, anaphors[:, None])
        used, local = np.unique(np.column_stack([anaphors, antecedents]), return_inverse=True)
        local = local.reshape(len(rows), -1)
        return {
            "vectors": self.mentions.reading.vectors[self.table.row[used]].astype(np.float32),
            "features": self.features[used],
            "anaphors": local[:, 0],
            "antecedents": local[:, 1:],
            "pairs": self._pairs(anaphors[:, None], antecedents, present),
            "present": present,
        }

    def _pairs(self, i: np.ndarray, j: np.ndarray, present: np.ndarray) -> np.ndarray:
        table, reading = self.table, self.mentions.reading
        links = (
            np.einsum("id,ikd->ik", reading.queries[table.row[i[:, 0]]], reading.keys[table.row[j]])
            / 4
        )
        same_window = (table.window[i] == table.window[j]) & present & (j < i)
        odds = np.exp(np.minimum(links, 30)) * same_window
        sentences, paragraphs = (
            table.sentence[i] - table.sentence[j],
            table.paragraph[i] - table.paragraph[j],
        )
        turns = np.where((self.turn[i] >= 0) & (self.turn[j] >= 0), self.turn[i] - self.turn[j], -9)
        distance = self.place[i] - self.place[j]
        agreement = self.gender[i] * self.gender[j]
        fitting = (
            present
            & (agreement > -0.3)
            & (table.plural[i] == table.plural[j])
            & (table.person[i] == table.person[j])
        )
        fitting &= (table.quote[i] >= 0) | (table.quote[j] < 0)
        last_subject = self._last_subject[table.head[i] - 1]
        nearer = distance[:, None, :] < distance[:, :, None]

        def count_nearer(which: np.ndarray) -> np.ndarray:
            return np.einsum("ijk,ik->ij", nearer, which, dtype=np.uint8, casting="unsafe")

        return stack(
            log_scale(distance),
            log_scale(self.narrated_place[i] - self.narrated_place[j]),
            log_scale(table.first[i] - table.stop[j]),
            log_scale(sentences),
            log_scale(paragraphs),
            sentences == 0,
            sentences == 1,
            paragraphs == 0,
            paragraphs == 1,
            paragraphs == 2,
            *(turns == n for n in range(4)),
            (table.quote[i] == table.quote[j]) & (table.quote[i] >= 0),
            table.stop[j] + 1 == table.first[i],
            (table.stop[j] == table.first[i]) & (table.role[j] != SUBJECT),
            table.head_word[i] == table.head_word[j],
            table.text[i] == table.text[j],
            table.role[i] == table.role[j],
            table.plural[i] == table.plural[j],
            table.person[i] == table.person[j],
            agreement,
            fitting,
            log_scale(count_nearer(fitting)),
            log_scale(count_nearer(fitting & (table.role[j] == SUBJECT))),
            log_scale(count_nearer(fitting & (self.source_of[j] >= 0))),
            self._has_role(i[:, 0], j),
            *self._topicality(i, j, fitting),
            last_subject == table.head[j],
            (last_subject == table.head[j]) & (table.role[i] != SUBJECT),
            same_window,
            np.tanh(links / 4),
            odds / (1 + odds.sum(axis=1, keepdims=True)),
        )

    def _topicality(self, i: np.ndarray, j: np.ndarray, fitting: np.ndarray) -> list[np.ndarray]:
        """How much the narration around the anaphor is about an antecedent's named group."""
        groups, at = self.group[j], self.table.first[i]
        counts = [self._trail.count(groups, at, *reach) for reach in ((150, 0), (800, 0), (0, 150))]
        return [
            *(3 - log_scale(gap) for gap in self._trail.around(groups, at, 8000)),
            *(count / (1 + (count * fitting).max(axis=1, keepdims=True)) for count in counts),
        ]

    def _has_role(self, anaphors: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
        """Whether a description's head is among an antecedent's titles: "the senator"."""
        found = np.zeros(antecedents.shape, bool)
        for row, index in enumerate(anaphors.tolist()):
            if (mention := self.mentions.all[index]).form == "description":
                groups = self.group[antecedents[row]].tolist()
                found[row] = [g != UNSETTLED and mention.head_word in self.roles[g] for g in groups]
        return found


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
