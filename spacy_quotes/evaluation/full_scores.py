"""Measures for news that is labelled in full, where a quote that is none counts against us."""

from __future__ import annotations

import re
from collections import Counter

from ..corpora.gold import OPTIONAL
from ..results.storage import QuoteData, SpeakerData
from .matching import QuoteIndex, covered, name_words, same_name
from .outcomes import SURE, Results

_STYLE = re.compile(r"^(Prince|Princess|King|Queen|Pope) ")
_MOST, _SPARE_WORDS = 0.6, 3  # of a role's words, and how many others may come with them


class FullTally:
    def __init__(self) -> None:
        self._facts: dict[str, Counter[bool]] = {}

    def add(self, gold: Results, predicted: Results) -> None:
        self._add_labelled(gold, predicted)
        self._add_found(gold, predicted)

    def scores(self) -> dict[str, float | None]:
        return {name: facts[True] / facts.total() for name, facts in self._facts.items()}

    def _note(self, name: str, holds: bool) -> None:
        self._facts.setdefault(name, Counter())[bool(holds)] += 1

    def _add_labelled(self, gold: Results, predicted: Results) -> None:
        (quotes, speakers), lookup, roles = predicted, QuoteIndex(predicted[0]), {}
        for expected in gold[0]:
            wanted = speaker_of(expected, gold[1])
            if not (wanted and wanted.named) or expected.evidence == OPTIONAL:
                continue
            index = lookup.over(expected.pieces)
            got = None if index is None else speaker_of(quotes[index], speakers)
            right = is_named_rightly(wanted, got)
            self._note("speaker", right)
            self._note(f"{'indirect' if expected.type == 'indirect' else 'quoted'}_speaker", right)
            self._note("sure_coverage", right and quotes[index or 0].confidence >= SURE)
            if got and right and wanted.kind == "person" and wanted.description:
                roles[wanted.name] = _has_job(wanted, got)
        for right in roles.values():
            self._note("role", right)

    def _add_found(self, gold: Results, predicted: Results) -> None:
        for quote in predicted[0]:
            beside = labelled_beside(quote, gold[0])
            self._note("false_quotes", not beside)
            if (got := speaker_of(quote, predicted[1])) and got.named:
                right = any(is_named_rightly(speaker_of(each, gold[1]), got) for each in beside)
                self._note("precision", right)
                if quote.confidence >= SURE:
                    self._note("sure_precision", right)


def speaker_of(quote: QuoteData, speakers: list[SpeakerData]) -> SpeakerData | None:
    return None if quote.speaker is None else speakers[quote.speaker]


def labelled_beside(quote: QuoteData, labelled: list[QuoteData]) -> list[QuoteData]:
    """The gold quotes that a quote touches; none if it lies mostly outside them."""
    own = covered(quote.pieces)
    near = [each for each in labelled if each.start < quote.end and quote.start < each.end]
    beside = [each for each in near if own & covered(each.pieces)]
    inside = own & covered(piece for each in beside for piece in each.pieces)
    return beside if 2 * len(inside) >= len(own) else []


def is_named_rightly(wanted: SpeakerData | None, got: SpeakerData | None) -> bool:
    """Any of several who speak together will do, and so will an organization's other name."""
    if not (wanted and got and wanted.named and got.named):
        return False
    whole = _STYLE.sub("", wanted.name)
    return any(
        same_name(want, name, wanted.kind)
        for name in (got.name, *(got.aliases if wanted.kind != "person" else ()))
        for want in (whole, *whole.split(" and "))
    )


def _has_job(wanted: SpeakerData, got: SpeakerData) -> bool:
    want, have = (
        set(name_words(f"{each.description or ''} {each.organization or ''}"))
        for each in (wanted, got)
    )
    return len(want & have) >= _MOST * max(len(want), len(have) - _SPARE_WORDS)
