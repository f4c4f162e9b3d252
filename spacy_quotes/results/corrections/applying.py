"""Carrying out corrections on a record. Doing so twice changes nothing more."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc

from ..editing import NO_CANDIDATE, Record, assign, best_guess, everyone, sort_speakers
from ..storage import QuoteData
from ..wording import fold
from .correction import Correction, parse_corrections
from .finding import Finder, NoMatch
from .naming import CORRECTION, hand_over, speaker_called
from .neighbours import Change, steer


class _Claim(NamedTuple):
    pieces: range
    correction: Correction


def correct(record: Record, corrections: Sequence[Correction]) -> dict[Correction, str]:
    """Change the record, and return the corrections that fit no quote, with the reason."""
    rejected = [each | _UNATTRIBUTED for each in record.get("rejected", [])]
    was_rejected = set(map(id, rejected))
    quotes = sorted([*record["quotes"], *rejected], key=lambda quote: quote["spans"][0])
    finder = Finder(quotes, record.get("text"))
    claims, unmatched = _claims(finder, corrections)
    if not claims:
        return unmatched

    record["quotes"], record["rejected"], changes = [], [], []
    for number, quote in enumerate(quotes):
        for part, correction in _parts(quote, claims.get(number, []), finder, number):
            if not correction.speaker if correction else id(quote) in was_rejected:
                record["rejected"].append({key: part[key] for key in ("type", "text", "spans")})
                continue
            record["quotes"].append(part)
            if correction and correction.speaker:
                changes.append(_give(record, len(record["quotes"]) - 1, correction.speaker))
    steer(record, [change for change in changes if change])
    sort_speakers(record)
    if not record["rejected"]:
        del record["rejected"]
    return unmatched


def pinned_speakers(doc: Doc, quotes: Sequence[QuoteData]) -> dict[int, str]:
    """The name that `doc._.corrections` gives each quote, by its index, for a method to go by."""
    if not (corrections := parse_corrections(doc._.corrections)):
        return {}
    text = doc.text
    plain = [
        {"spans": quote.pieces, "text": " ".join(text[slice(*piece)] for piece in quote.pieces)}
        for quote in quotes
    ]
    claims, _ = _claims(Finder(plain, text), corrections)
    names = {number: {each.correction.speaker for each in own} for number, own in claims.items()}
    return {number: name for number, own in names.items() if len(own) == 1 for name in own if name}


_UNATTRIBUTED: Record = {
    **dict.fromkeys(("cue", "source", "speaker", "addressee")),
    **{"confidence": 0.0, "evidence": NO_CANDIDATE, "candidates": ()},
}


def _claims(
    finder: Finder, corrections: Sequence[Correction]
) -> tuple[dict[int, list[_Claim]], dict[Correction, str]]:
    """What is claimed of each quote. A later correction replaces one for the same words."""
    claims: dict[int, list[_Claim]] = {}
    unmatched = {}
    for correction in corrections:
        try:
            place = finder.find(correction)
        except NoMatch as reason:
            unmatched[correction] = str(reason)
            continue
        for number in {finder.pieces[index].quote for index in place}:
            kept = [each for each in claims.get(number, []) if not set(each.pieces) <= set(place)]
            claims[number] = [*kept, _Claim(place, correction)]
    return claims, unmatched


def _parts(
    quote: Record, claims: list[_Claim], finder: Finder, number: int
) -> list[tuple[Record, Correction | None]]:
    """A quote falls apart where corrections give its pieces to different people."""
    if len({fold(each.correction.speaker or "") for each in claims}) < 2:
        return [(quote, claims[-1].correction if claims else None)]
    in_order = sorted(claims, key=lambda claim: claim.pieces[0])

    def verdict(index: int) -> Correction:
        """The latest for this piece, or else that of the piece before."""
        own = [claim for claim in claims if index in claim.pieces]
        earlier = [claim for claim in in_order if claim.pieces[0] <= index]
        return (own or earlier or in_order[:1])[-1].correction

    parts: list[tuple[Record, Correction | None]] = []
    for correction, indices in groupby(finder.of_quote[number], verdict):
        own = [finder.pieces[index] for index in indices]
        spans, text = [[p.start, p.end] for p in own], " ".join(p.text for p in own)
        # The tag stays with the first part, which it follows or leads into.
        parts.append(
            (quote | (_UNATTRIBUTED if parts else {}) | {"text": text, "spans": spans}, correction)
        )
    return parts


def _give(record: Record, index: int, name: str) -> Change | None:
    quote = record["quotes"][index]
    guess = best_guess(quote)
    old = everyone(record)[guess["id"]] if guess else None
    new = speaker_called(name, record, quote)
    change = None
    if old and old is not new:
        change = Change(index, old, new, dict(quote))
        hand_over(quote, old, new)
    assign(quote, new, 1.0, CORRECTION)
    return change
