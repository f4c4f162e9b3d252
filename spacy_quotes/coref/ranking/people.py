"""Who may be meant in a run of mentions, and how each mention stands to each of them."""

from __future__ import annotations

from bisect import bisect_left

import numpy as np

from ...features import Features, log_scale, stack
from ...mentions.attributes import extent
from ...mentions.table import DESCRIPTION, HE, IT, NAME, SHE, SUBJECT, THEY, I
from ...mentions.trail import Trail
from ..names.evidence import Evidence, add_up
from ..names.namesakes import namesakes
from ..names.offstage import is_offstage
from ..names.ties import TIES
from .anaphora import Anaphora
from .titles import Titles

_MOST_PEOPLE = 14  # weighed in a run
_WIDER = 400  # mentions on either side of a run, whose people may still be meant
_FARTHEST = 8000  # words
_NARRATING = 400  # words from an "I", within which its bearer is the narrator
_BY_NOUN = 25  # words from an earlier use of a description's noun
_OF_WORDINGS = [TIES.index(tie) for tie in ("linked", "renamed", "answers_to", "alternates")]
_AGAINST_WORDINGS = [TIES.index(tie) for tie in ("same_sentence", "replies")]


class People:
    """The groups that have a name or an epithet, organizations too, by their numbers."""

    def __init__(self, evidence: Evidence, anaphora: Anaphora) -> None:
        self._anaphora, table, group = anaphora, anaphora.table, anaphora.group
        reading = anaphora.mentions.reading
        groups, has_form, narrated = anaphora.groups, group >= 0, table.quote < 0
        sorts = {
            "narrated": narrated,
            "subject": narrated & (table.role == SUBJECT),
            "source": anaphora.is_source,
            "addressed": table.vocative > 0.5,
            "spoken_of": ~narrated & (table.vocative <= 0.5),
        }
        self._trails = {
            name: Trail(group[sort & has_form], table.first[sort & has_form])
            for name, sort in sorts.items()
        }
        self._named = Trail(group[table.cls == NAME], table.first[table.cls == NAME])
        narration = narrated & (table.cls == I)
        self._narration = Trail(group[narration], table.first[narration])
        self._presence = has_form * (np.where(narrated, 1, 0.3 + table.vocative) + sorts["source"])

        # The group that is the source of each quote, and the one that it addresses, if plain.
        self._of_turns = np.full((2, len(anaphora.mentions.quotes) + 4), -1)
        for own, sort in zip(self._of_turns, (sorts["source"], sorts["addressed"]), strict=True):
            known = sort & has_form & (anaphora.turn >= 0)
            own[anaphora.turn[known]] = group[known]

        # How the whole text ties each description's words to each group.
        self._wordings = {}
        for name, column in (("wording", table.text), ("noun", table.head_word)):
            numbers = np.where(table.cls == DESCRIPTION, column, -1).astype(np.int64)
            self._wordings[name] = numbers, evidence.ties.between(numbers, group)
        self._debut = np.full(len(groups), len(reading.roles))
        np.minimum.at(self._debut, group[has_form], table.first[has_form])
        self._namesakes = namesakes(groups)
        self._titles = Titles(anaphora)
        self._ends = np.array(
            [extent(reading, m) if m.form == "description" else 0 for m in anaphora.mentions.all]
        )
        self._noun_before = _earlier_nouns(anaphora)

        shares = stack(
            **sorts,
            is_name=table.cls == NAME,
            titled=[mention.title is not None for mention in anaphora.mentions.all],
            plural=table.plural,
        )
        totals, sizes = add_up(shares.values, group, len(groups)), np.bincount(group[has_form])
        self._is_person = np.array([each.kind == "person" for each in groups], bool)
        offstage = np.array([is_offstage(reading, each.mentions) for each in groups], bool)
        self._offstage = offstage & (totals[:, shares.names.index("source")] == 0)
        self._traits = stack(
            person=self._is_person,
            uses=log_scale(np.minimum(sizes, 60)),
            prominence=log_scale(sizes) - log_scale(sizes.max(initial=0)),
            sureness_of_gender=np.abs(anaphora.femaleness[:-1]),
            offstage=self._offstage,
        ) | Features(shares.names, totals / (sizes[:, None].astype(np.float32) + 0.5))

    def present(self, run: np.ndarray) -> np.ndarray:
        """Those whom the run mentions most, and then those whom the text around it does."""
        group, start = self._anaphora.group, int(run.min())
        wider = np.arange(max(start - _WIDER, 0), min(int(run.max()) + _WIDER // 2, len(group)))
        near, far = (
            np.bincount(group[each] + 1, self._presence[each], len(self._is_person) + 1)[1:]
            for each in (run, wider)
        )
        scores = (np.sqrt(near) + 0.3 * np.sqrt(far)) * np.where(self._is_person, 1, 0.8)
        best = np.argsort(-scores, kind="stable")[:_MOST_PEOPLE]
        return best[scores[best] > 0]

    def allowed(self, run: np.ndarray, people: np.ndarray) -> np.ndarray:
        """Whom each mention can be. A name that has just one is settled."""
        anaphora, table, i = self._anaphora, self._anaphora.table, run[:, None]
        cls, is_person = table.cls[i], self._is_person[people]
        is_one = (table.person[i] > table.plural[i]) & (cls != THEY)
        may_be_body = (table.person[i] == 0) | (table.plural[i] == 1) | (cls == IT)
        # A letter or a report can stand for anyone who has come up before.
        may_own = self._debut[people] < table.stop[i]
        allowed = np.where(table.is_thing[i], may_own, np.where(is_person, is_one, may_be_body))
        allowed &= self._group_of(anaphora.other_subject[i]) != people
        allowed &= self._titles.owned[i] != people
        is_third = (cls == HE) | (cls == SHE)
        allowed &= ~is_third | (table.gender[i] * anaphora.femaleness[people] > -0.994)
        narrates = self._narration.around(people, table.first[i], _FARTHEST).min(axis=0)
        allowed &= ~(is_third & (table.quote[i] < 0) & (narrates < _NARRATING))
        allowed &= ~(anaphora.is_source[i] & self._offstage[people])
        allowed &= ~anaphora.is_anonymous[i] | (self._titles.renamed[i] == people)
        is_own, columns = anaphora.group[i] == people, people.tolist()
        holds = self._titles.hold(run, people)  # "the mayor" is the mayor, if anyone with a name
        allowed &= holds | is_own | ~(holds & allowed).any(axis=1, keepdims=True)
        allowed = np.where(anaphora.is_settled[i], is_own, allowed)
        for row, index in enumerate(run.tolist()):
            if (others := self._namesakes.get(index)) and is_own[row].any():
                allowed[row] |= [person in others for person in columns]
        return allowed

    def _group_of(self, mentions: np.ndarray) -> np.ndarray:
        return np.where(mentions >= 0, self._anaphora.group[mentions], -1)

    def features(self, run: np.ndarray, people: np.ndarray) -> Features:
        """A row for each mention and a column for each of the people."""
        anaphora, table, i = self._anaphora, self._anaphora.table, run[:, None]
        at, agreement = table.first[i], anaphora.gender[i] * anaphora.femaleness[people]
        fits = (agreement > -0.3) & (
            (self._is_person[people] == table.person[i]) | table.is_thing[i]
        )
        columns = {}
        for name, trail in self._trails.items():
            nearness = 3 - log_scale(trail.around(people, at, _FARTHEST))
            columns[f"{name}_before"], columns[f"{name}_after"] = nearness
        ahead = self._named.around(people, at, _FARTHEST)[1]
        is_inside = (at + ahead < table.stop[i]) & (table.cls[i] == DESCRIPTION)
        columns["is_inside"] = is_inside | (self._group_of(anaphora.inner[i]) == people)
        columns["in_complement"] = (at + ahead > table.stop[i]) & (at + ahead < self._ends[i])
        # "The statement" is by whoever had "a statement".
        noun = self._noun_before[i]
        for name, trail in (("named", self._named), ("subject", self._trails["subject"])):
            nearness = 1 - log_scale(trail.around(people, noun, _BY_NOUN)) / log_scale(_BY_NOUN)
            columns[f"{name}_before_noun"], columns[f"{name}_after_noun"] = nearness * (noun >= 0)
        turn = anaphora.turn[i]
        for step in (-2, -1, 0, 1, 2):
            speaks, hears = (self._of_turns[:, turn + step] == people) & (turn >= 0)
            columns[f"speaks_turn_{step}"], columns[f"hears_turn_{step}"] = speaks, hears
        for name, (numbers, ties) in self._wordings.items():
            counts, totals = ties(numbers[i], people), ties.totals.take(numbers[i], 0, mode="clip")
            columns[f"{name}_tied"] = log_scale(counts[..., _OF_WORDINGS].sum(axis=2))
            for tie in (*_OF_WORDINGS, *_AGAINST_WORDINGS):
                columns[f"{name}_{TIES[tie]}"] = counts[..., tie] / (totals[..., tie] + 1)
        narrates = self._narration.around(people, at, _FARTHEST).min(axis=0)
        return (
            stack(
                own_form=anaphora.group[i] == people,
                gender_agreement=agreement,
                fits=fits,
                is_own_subject=self._group_of(anaphora.subject[i]) == people,
                narrates=3 - log_scale(narrates),
                **self._titles.features(run, people),
                **columns,
            )
            | self._traits[people]
        )


def _earlier_nouns(anaphora: Anaphora) -> np.ndarray:
    """The last place in an earlier sentence that has each description's noun, or -1."""
    reading, places = anaphora.mentions.reading, np.full(len(anaphora.table), -1)
    descriptions = [m for m in anaphora.mentions.all if m.form == "description"]
    uses: dict[str, list[int]] = {reading.form(m.head): [] for m in descriptions}
    for place, form in enumerate(reading.words.forms):
        if form in uses:
            uses[form].append(place)
    for mention in descriptions:
        own = uses[reading.form(mention.head)]
        if count := bisect_left(own, mention.sentence, key=reading.sentences.__getitem__):
            places[mention.index] = own[count - 1]
    return places
