"""What the whole text shows of any two groups of forms, as the identity network reads it."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from itertools import islice

import numpy as np

from ...english.names import acronyms, letters, nicknames
from ...english.words import word_table
from ...features import Features, log_scale, stack
from ...mentions.mention import Mentions
from ...mentions.table import SUBJECT, MentionTable, indirect_share
from .fits import BARRED, FITS, LIKENESSES, fits
from .forms import EPITHET, NAME, NARRATOR, Form, find_forms
from .gender import femaleness, gender_signs
from .ties import FOR_ONE, TIES, Ties

# Limits by which thousands of names stay linear.
_MOST_NAMESAKES = 16  # forms weighed for one word
_MOST_ALIKE, _MOST_TIED = 8, 8  # partners weighed for one form, by its words and by its ties
_MOST_FORMS = 12  # of a group, that are compared
_WORTH_WEIGHING = (*LIKENESSES, "rank", "same_head", "other_surname")
_CONTRASTS = (
    *(("linked", "same_window"), ("linked", "same_sentence"), ("same_sentence", "same_window")),
    *(("alternates", "replies"), ("answers_to", "addresses"), ("answers_to", "speaks_of")),
    ("next_subject", "same_sentence"),
)
_ALIKE = ("answers_to", "alternates", "introduced")
_APART = ("replies", "addresses", "speaks_of")
_SHAPES = ("given", "bare", "honoured", "full", EPITHET, NARRATOR)
OF_WORDS = "words"  # the prefix of the last features, which compare the words of the forms
_COLUMN = {fit: n for n, fit in enumerate((*FITS, BARRED))}

Group = tuple[int, ...]  # of forms, the most used first


class Evidence:
    def __init__(self, mentions: Mentions, forms: list[Form] | None = None) -> None:
        self.mentions, self.forms = mentions, forms or find_forms(mentions)
        self.table = table = MentionTable(mentions.reading, mentions.all)
        self.ties = Ties(mentions, table)
        self.form_of = np.full(len(table), -1)  # each mention
        for number, form in enumerate(self.forms):
            self.form_of[[mention.index for mention in form.mentions]] = number
        self.is_source = np.zeros(len(table), bool)
        self.is_source[[source.index for source in mentions.sources if source]] = True
        self.sizes = np.array([len(form.mentions) for form in self.forms])
        signs = [gender_signs(mentions, form) for form in self.forms]
        self.gender_signs = np.array(signs, float).reshape(-1, 8)
        self._fits: dict[tuple[Group, Group], np.ndarray] = {}

    @cached_property
    def uses(self) -> Features:
        """How often each form is used in each way."""
        table, words, is_source = self.table, self.mentions.reading.words.forms, self.is_source
        narrated = table.quote < 0
        of_mentions = stack(
            narrated=narrated,
            source=is_source,
            vocative=table.vocative,
            subject=narrated & (table.role == SUBJECT),
            roleless=table.role == 0,
            plural=table.plural,
            after_the=[words[first - 1] in ("the", "The") for first in table.first.tolist()],
            titled=[mention.title is not None for mention in self.mentions.all],
        )
        shapes = np.array([_shape(form) for form in self.forms])
        counts = add_up(of_mentions.values, self.form_of, len(self.forms))
        of_shapes = stack(**{shape: (shapes == shape) * self.sizes for shape in _SHAPES})
        return Features(of_mentions.names, counts) | of_shapes

    def candidates(self) -> np.ndarray:
        """The pairs of forms that are worth weighing: their words or their ties suggest one."""
        having, pairs = defaultdict[str, list[int]](list), set[tuple[int, int]]()
        for number in np.argsort(-self.sizes, kind="stable").tolist():
            form = self.forms[number]
            words = {*form.name.words, *form.ranks} - word_table("name_parts").keys()
            if form.kind != "person":
                words |= {*acronyms(form.name), letters(form.name)}
            elif form.sort == NAME:
                words |= {f"{word[:3]}-" for word in form.name.words}
            wanted = {*words, *nicknames().get(form.name.words[0], ())} - {form.name.honorific}
            rarest_first = sorted(wanted, key=lambda word: (len(having[word]), word))
            others = dict.fromkeys(other for word in rarest_first for other in having[word])
            alike = (
                other for other in others if fits(self.forms[other], form)[0] in _WORTH_WEIGHING
            )
            pairs.update((other, number) for other in islice(alike, _MOST_ALIKE))
            for word in words:
                if len(having[word]) < _MOST_NAMESAKES:
                    having[word].append(number)

        ties = self.ties.between(self.form_of, self.form_of)
        strength = ties.counts[:-1, : len(FOR_ONE)].sum(axis=1)
        order = np.lexsort((-strength, ties.left))
        rank = np.arange(len(order)) - np.searchsorted(ties.left, ties.left[order])
        strong = order[(rank < _MOST_TIED) & (strength[order] > 0.3)]
        pairs.update(zip(ties.left[strong].tolist(), ties.right[strong].tolist(), strict=True))
        kept = sorted((a, b) for a, b in pairs if self.forms[a].kind == self.forms[b].kind)
        return np.array(kept, int).reshape(-1, 2)

    def compare(
        self, groups: list[Group], owner: np.ndarray, small: np.ndarray, large: np.ndarray
    ) -> tuple[Features, np.ndarray]:
        """Features of pairs of groups, and which are barred. `owner` has each form's group."""
        count = len(groups)
        sizes, uses, signs = (
            add_up(each, owner, count)
            for each in (self.sizes[:, None], self.uses.values, self.gender_signs)
        )
        sizes, gender = np.maximum(sizes[:, 0], 1), femaleness(signs)
        pairs = zip(small.tolist(), large.tolist(), strict=True)
        fit = np.array([self._fit(groups[one], groups[other]) for one, other in pairs])
        barred = fit[:, -1] > 0
        barred |= signs[small, 0] * signs[large, 0] < 0  # genders that are stated
        fit, shapes = fit[:, :-1], dict(zip(self.uses.names, uses.T > 0, strict=True))
        # One call does not name a narrator, and only a full name can have two ranks.
        is_passing = (sizes == 1) & ~shapes[NARRATOR]
        for one, other in ((small, large), (large, small)):
            barred |= shapes[NARRATOR][one] & is_passing[other]
        barred |= (
            (fit[:, _COLUMN["two_ranks"]] > 0) & ~shapes["full"][small] & ~shapes["full"][large]
        )

        # Each one's share of the uses of all whose words fit the other.
        is_alike = fit[:, : len(LIKENESSES)].any(axis=1) & ~barred
        both, others = np.concatenate([small, large]), np.concatenate([large, small])
        namesakes = np.bincount(both, np.tile(is_alike, 2), count)
        namesakes_uses = np.bincount(both, np.tile(is_alike, 2) * sizes[others], count)

        numbers = np.append(owner, -1)[self.form_of]
        ties = self.ties.between(numbers, numbers)
        counts, totals = ties(small, large), np.vstack([ties.totals, np.zeros((count, len(TIES)))])
        of_groups = stack(
            uses=log_scale(sizes),
            prominence=sizes / sizes.max(),
            sureness_of_gender=np.abs(gender),
            sources=log_scale(uses[:, 1]),
        ) | Features(self.uses.names, np.sqrt(uses / (sizes[:, None] + 0.5), dtype=np.float32))
        count_of = dict(zip(TIES, counts.T, strict=True))
        barred |= (fit[:, _COLUMN["two_given_names"]] > 0) & (count_of["renamed"] == 0)
        # Unlike the shares, this grows with the evidence, so that it can outweigh unlike words.
        alike, apart = (sum(map(count_of.__getitem__, ties)) for ties in (_ALIKE, _APART))
        balance = (alike - apart) / np.sqrt(alike + apart + 1) / 2
        features = stack(
            talk_as_one=np.maximum(balance, 0),
            talk_as_two=np.tanh(np.maximum(-balance, 0)),
            **{
                f"{one}_against_{other}": (count_of[one] - count_of[other])
                / (count_of[one] + count_of[other] + 2)
                for one, other in _CONTRASTS
            },
            person=np.array([self.forms[group[0]].kind == "person" for group in groups])[small],
            indirect_share=indirect_share(self.mentions),
            length_of_text=np.log(min(len(self.table), 10_000)) / 6,
            gender_agreement=gender[small] * gender[large],
        )
        of_ties = {
            "count": log_scale(counts),
            "share_of_small": counts / (totals[small] + 1),
            "share_of_large": counts / (totals[large] + 1),
        }
        for name, values in of_ties.items():
            features |= Features(TIES, values.astype(np.float32)).prefixed(name)
        features |= of_groups[small].prefixed("small") | of_groups[large].prefixed("large")
        of_words = Features(FITS, fit) | Features(FITS, np.sign(fit)).prefixed("any")
        of_words |= stack(
            share_of_smalls_namesakes=is_alike * sizes[large] / (namesakes_uses[small] + 0.1),
            share_of_larges_namesakes=is_alike * sizes[small] / (namesakes_uses[large] + 0.1),
            smalls_namesakes=log_scale(namesakes[small]),
            larges_namesakes=log_scale(namesakes[large]),
        )
        return features | of_words.prefixed(OF_WORDS), barred

    def _fit(self, one: Group, other: Group) -> np.ndarray:
        """How much of the two groups' forms each fit holds of, with the used ones weighing more."""
        if (one, other) not in self._fits:
            row, total = [0.0] * len(_COLUMN), 0.0
            for a in one[:_MOST_FORMS]:
                for b in other[:_MOST_FORMS]:
                    total += (weight := float((self.sizes[a] + 1) * (self.sizes[b] + 1)) ** 0.5)
                    for fit in fits(self.forms[a], self.forms[b]):
                        row[_COLUMN[fit]] += weight
            self._fits[one, other] = np.sqrt(np.array(row, np.float32) / total)
        return self._fits[one, other]


def _shape(form: Form) -> str:
    if form.sort != NAME:
        return form.sort
    if len(form.name.words) > 1:
        return "full"
    if form.name.honorific:
        return "honoured"
    return "given" if form.name.words[0] in word_table("given_names") else "bare"


def add_up(rows: np.ndarray, numbers: np.ndarray, count: int) -> np.ndarray:
    """The sum of the rows that have each number. Those with -1 are left out."""
    width = rows.shape[1]
    places = (numbers[:, None] + 1) * width + np.arange(width)
    totals = np.bincount(places.ravel(), rows.ravel(), (count + 1) * width)
    return totals.reshape(-1, width)[1:].astype(np.float32)
