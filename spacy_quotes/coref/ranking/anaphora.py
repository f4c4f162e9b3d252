"""The mentions that the network reads, and what is known of them before it runs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ...features import stack
from ...mentions.mention import Mentions
from ...mentions.relations import PARTS_THAT_SPEAK
from ...mentions.table import DESCRIPTION, NAME, OBJECT, POSSESSOR, WE, YOU, I, indirect_share
from ..names import Named
from ..names.evidence import Evidence
from ..names.forms import EPITHET
from .singular_they import singular_they

_RUN, _BEFORE, _AFTER = 88, 24, 16  # mentions decided at a time, and those read on either side
_COPULAS = ("is", "was", "be", "been", "being", "became", "become", "am")


class Anaphora:
    """Arrays have an entry for each mention of the text, and -1 stands for no one."""

    def __init__(self, evidence: Evidence, groups: list[Named]) -> None:
        self.mentions, self.table, self.groups = evidence.mentions, evidence.table, groups
        mentions, table = self.mentions, self.table
        # "I", "we" and "you" in a quote depend on who speaks it, which is for a later stage.
        is_deictic = np.isin(table.cls, (I, WE, YOU)) & (table.quote >= 0)
        order = np.argsort(table.stop, kind="stable")
        self.rows = order[~is_deictic[order]]

        # The group of each mention's form. An epithet may still mean someone else in its place.
        self.group, self.is_settled = np.full(len(table), -1), np.zeros(len(table), bool)
        for number, group in enumerate(groups):
            for form in group.forms:
                uses = [mention.index for mention in form.mentions]
                self.group[uses] = number
                self.is_settled[uses] = form.sort != EPITHET or form.is_listed
        for mention, group in singular_they(mentions, groups).items():
            self.group[mention.index] = self.group[group.mentions[0].index]
            self.is_settled[mention.index] = True

        self.femaleness = np.array([*(group.femaleness for group in groups), 0.0], np.float32)
        self.gender = np.where(table.cls == NAME, self.femaleness[self.group], table.gender)
        self.is_source = evidence.is_source
        # Quotes and their sources share a numbering, in which turns can be counted.
        self.turn = table.quote.astype(int)
        for quote, source in enumerate(mentions.sources):
            if source and source.quote is None:
                self.turn[source.index] = quote
        # "An official said" withholds a name, where "a voice said" may only delay it.
        self.is_anonymous = self.is_source & (table.indefinite == 1) & ~table.is_thing
        self.is_anonymous &= [
            not (m.apposition or m.head_word in PARTS_THAT_SPEAK) for m in mentions.all
        ]
        self.inner, self.subject = _neighbours(mentions)
        # The subject that a description cannot be: "Tom found the clerk".
        is_object = (table.cls == DESCRIPTION) & (table.role == OBJECT)
        self.other_subject = np.where(is_object, self.subject, -1)
        is_owned = (self.inner >= 0) & (table.role[self.inner] == POSSESSOR)
        self.owner = np.where(is_owned, self.inner, -1)

        words = mentions.reading.words.forms
        before = np.array([words[first - 1] for first in table.first.tolist()], object)
        after = np.array([mentions.reading.form(stop) for stop in table.stop.tolist()], object)
        self.features = table.features | stack(
            gender_in_text=self.gender,
            has_form=self.group >= 0,
            is_source=self.is_source,
            after_copula=np.isin(before, _COPULAS),
            after_by=before == "by",
            after_to=before == "to",
            coordinated=(before == "and") | (after == "and"),
            has_complement=np.isin(after, ("of", "for", "who", "with")),
            has_owner=self.owner >= 0,
            has_inner=self.inner >= 0,
            is_thing=table.is_thing,
            indirect_share=indirect_share(mentions),
        )

    def runs(self) -> Iterator[tuple[np.ndarray, slice]]:
        """The mentions to read together, and the part of them to decide."""
        start, count = 0, len(self.rows)
        while start < count:
            first = max(start - _BEFORE, 0)
            end = min(first + _BEFORE + _RUN + _AFTER, count)
            stop = end if end == count else end - _AFTER
            yield self.rows[first:end], slice(start - first, stop - first)
            start = stop


def _neighbours(mentions: Mentions) -> tuple[np.ndarray, np.ndarray]:
    """The inner mention in "[[his] mother]", and the subject in "[Tom] saw [him]"."""
    inner, subject = np.full((2, len(mentions.all)), -1)
    for one, two in pairwise(mentions.all):
        if two.stop < one.stop:
            inner[one.index] = two.index
        elif one.role == "subject" and two.role in ("object", "oblique"):
            is_reflexive = two.text.lower().endswith(("self", "selves"))
            if 0 < two.first - one.stop <= 3 and not is_reflexive:
                subject[two.index] = one.index
    return inner, subject
