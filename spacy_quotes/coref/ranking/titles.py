"""The words of everyone's names, titles and roles, and which descriptions repeat them."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from ...english.words import word_set, word_table
from ...mentions.mention import Mention
from ...mentions.roles import held_jobs
from ...mentions.table import DESCRIPTION
from .anaphora import Anaphora

_NO_MODIFIERS = {*word_set("function_words"), *word_table("determiners"), *word_table("pronouns")}


class Titles:
    def __init__(self, anaphora: Anaphora) -> None:
        self._anaphora, mentions, group = anaphora, anaphora.mentions, anaphora.group.tolist()
        # The groups that have each word, and each role.
        self._words = words = defaultdict[str, set[int]](set)
        self._roles = roles = defaultdict[str, set[int]](set)
        self.renamed = np.full(len(group), -1)  # the group whose role each mention states
        for number, each in enumerate(anaphora.groups):
            for form in each.forms:
                titles = " ".join({m.title.lower() for m in form.mentions if m.title}).split()
                for word in (*form.name.words, *form.ranks, *titles):
                    words[word].add(number)
                gendered = form.name.honorific if form.name.honorific_gender else ""
                for word in form.ranks - {gendered}:
                    roles[word].add(number)
        for mention in mentions.all:
            if other := mention.apposition:
                name, role = (mention, other) if mention.name else (other, mention)
                self.renamed[role.index] = group[name.index]
                roles[role.head_word].add(group[name.index])
                for word in role.text.lower().split():
                    words[word].add(group[name.index])
        with_head = {m.head: m.index for m in mentions.all if m.form == "description"}
        for holder, (first, stop, label) in held_jobs(mentions):
            if label == "role":
                roles[mentions.reading.form(stop - 1).lower()].add(group[holder.index])
            for place in range(first, stop):
                words[mentions.reading.form(place).lower()].add(group[holder.index])
                if label == "role" and place in with_head:
                    self.renamed[with_head[place]] = group[holder.index]
        # Whom an owner is not: "his" in "his lawyer, Tom Reed".
        self.owned, is_owned = np.full(len(group), -1), anaphora.owner >= 0
        self.owned[anaphora.owner[is_owned]] = self.renamed[is_owned]
        self._has_role = np.isin(np.arange(len(anaphora.groups)), [*set().union(*roles.values())])

    def hold(self, run: np.ndarray, people: np.ndarray) -> np.ndarray:
        """Whether each description's noun is a role that the text has given each person."""
        holds = np.zeros((len(run), len(people)), bool)
        for row, mention in self._descriptions(run):
            holders = self._roles.get(mention.head_word)
            if holders and mention.definite and not mention.gender:
                holds[row] = [person in holders for person in people.tolist()]
        return holds

    def features(self, run: np.ndarray, people: np.ndarray) -> dict[str, np.ndarray]:
        noun, modifier, clash, other_name = np.zeros((4, len(run), len(people)), bool)
        reading, columns = self._anaphora.mentions.reading, people.tolist()
        for row, mention in self._descriptions(run):
            if bearers := self._words.get(mention.head_word):
                noun[row] = [person in bearers for person in columns]
            for place in range(mention.first, mention.head):
                if len(word := reading.form(place).lower()) > 1 and word not in _NO_MODIFIERS:
                    bearers = self._words.get(word, set())
                    shared = np.array([person in bearers for person in columns], bool)
                    modifier[row] |= shared
                    clash[row] |= noun[row] & ~shared
                    other_name[row] |= bool(reading.name_at(place)) & ~shared
        holds, is_description = self.hold(run, people), self._anaphora.table.cls[run] == DESCRIPTION
        return {
            "holds_role": holds,
            "holds_other_role": self._has_role[people] & ~holds & is_description[:, None],
            "renames": self.renamed[run, None] == people,
            "has_noun": noun,
            "has_modifier": modifier,
            "lacks_modifier": clash,
            "lacks_name": other_name,
        }

    def _descriptions(self, run: np.ndarray) -> list[tuple[int, Mention]]:
        rows = np.flatnonzero(self._anaphora.table.cls[run] == DESCRIPTION).tolist()
        return [(row, self._anaphora.mentions.all[run[row]]) for row in rows]
