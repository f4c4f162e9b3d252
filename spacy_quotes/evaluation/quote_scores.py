"""spaCy scorers for quotes and speakers. Scores run from 0 to 1, and are None without data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..corpora.gold import ATTRIBUTIONS, SPEECH, has_all
from ..results.storage import read_quotes, read_speakers
from .full_scores import FullTally
from .matching import covered
from .outcomes import SURE, Outcome, Results, fiction_outcomes, news_outcomes

Scores = dict[str, float | None]


class Tally:
    """Adds up documents, one at a time."""

    def __init__(self) -> None:
        self.news: list[Outcome] = []
        self.fiction: list[Outcome] = []
        self._full = FullTally()
        self._words: Counter[str] = Counter()

    def add(self, gold: Doc, predicted: Results) -> None:
        expected = results(gold)
        if gold.user_data.get("genre") == "fiction":
            self.fiction += fiction_outcomes(expected, predicted)
        elif has_all(gold, SPEECH):
            self._full.add(expected, predicted)
        elif has_all(gold, ATTRIBUTIONS):
            speech = news_outcomes(gold.text, expected, predicted)
            self.news += speech
            starts = {match.start() for match in re.finditer(r"\w+", gold.text)}
            found, wanted, allowed = (
                starts & covered(piece for quote in quotes for piece in quote.pieces)
                for quotes in (predicted[0], [each.gold for each in speech], expected[0])
            )
            self._words.update(found=len(found), wanted=len(wanted))
            self._words.update(recalled=len(found & wanted), allowed=len(found & allowed))

    def quote_scores(self) -> Scores:
        words, scores = self._words, Scores()
        if words["wanted"]:
            precision, recall = (
                words["allowed"] / (words["found"] or 1),
                words["recalled"] / words["wanted"],
            )
            f1 = 2 * precision * recall / (precision + recall or 1)
            scores |= {"content_precision": precision, "content_recall": recall, "content_f1": f1}
        for group in ("quoted", "indirect"):
            sourced = [each for each in self.news if each.group == group and each.gold.sources]
            scores[f"{group}_source"] = _share(each.source_right for each in sourced)
        return {
            "content_f1": None,
            **scores,
            "fiction_found": _share(o.index is not None for o in self.fiction),
        }

    def speaker_scores(self) -> Scores:
        nameable = [each for each in self.news if each.nameable]
        claims = [each for each in self.news if each.claimed]
        fiction = self.fiction
        return {
            **{
                f"{g}_speaker": _share(o.right for o in nameable if o.group == g)
                for g in ("quoted", "indirect")
            },
            "name_precision": _share(o.right for o in claims),
            "sure_precision": _share(o.right for o in claims if o.confidence >= SURE),
            "sure_coverage": _share(o.right and o.confidence >= SURE for o in nameable),
            "fiction_speaker": _share(o.right for o in fiction),
            "fiction_named": _share(o.named for o in fiction),
            "fiction_named_frequent": _share(o.named for o in fiction if o.frequent),
            **{
                f"fiction_{group}": _share(o.right for o in fiction if o.group == group)
                for group in ("explicit", "anaphoric", "implicit")
            },
            "fiction_sure_precision": _share(o.right for o in fiction if o.confidence >= SURE),
            "fiction_sure_coverage": _share(o.right and o.confidence >= SURE for o in fiction),
            "fiction_addressee": _share(
                o.addressee_right for o in fiction if o.gold.addressee is not None
            ),
            **{f"full_{name}": value for name, value in self._full.scores().items()},
        }


def results(doc: Doc) -> Results:
    return read_quotes(doc), read_speakers(doc)


def score_quotes(examples: Iterable[Example], **_: Any) -> Scores:
    return _tally(examples).quote_scores()


def score_speakers(examples: Iterable[Example], **_: Any) -> Scores:
    tally = _tally(examples)
    return tally.quote_scores() | tally.speaker_scores()


def _tally(examples: Iterable[Example]) -> Tally:
    tally = Tally()
    for example in examples:
        tally.add(example.reference, results(example.predicted))
    return tally


def _share(facts: Iterable[bool]) -> float | None:
    counts = Counter(map(bool, facts))
    return counts[True] / counts.total() if counts else None
