"""What a corrected line says about the lines around it, from their stored candidates.

Where two people take turns, the models seldom miss one untagged line alone: they lose count, and
a whole stretch has the two the wrong way round. Its lines share one doubt. The constants were
chosen on PDNC's training novels.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..editing import Record, assign, best_guess
from .naming import CORRECTION, hand_over

TURN_TAKING = "turn-taking"
_FARTHEST = 100  # characters between two lines of an exchange
_UNLISTED = 0.005  # the least chance of someone who is not among the candidates
_SHARED = 0.25  # of the corrected line's doubt, which a neighbour must have too
_FIRST, _FADING = 0.75, 0.7  # the chance that the next line turns, and what each step leaves
_NEW_PARAGRAPH = re.compile(r"[^\w\s,;][ \t]*[\r\n\u2029]|\n\s*\n")


class Change(NamedTuple):
    at: int
    old: Record
    new: Record
    as_it_was: Record


def steer(record: Record, changes: list[Change]) -> None:
    quotes, turned = record["quotes"], set[int]()
    for change in changes:
        for step in (-1, 1):
            for distance, (index, old, new) in enumerate(list(_stretch(record, change, step))):
                if index in turned:
                    break
                turned.add(index)
                hand_over(quotes[index], old, new)
                # However far it is, a line that is turned is likelier so than not.
                assign(quotes[index], new, 0.5 + (_FIRST - 0.5) * _FADING**distance, TURN_TAKING)


def _stretch(record: Record, change: Change, step: int) -> Iterator[tuple[int, Record, Record]]:
    """The lines on one side that turn with the corrected one, with who had each and who gets it."""
    quotes, previous, last = record["quotes"], change.as_it_was, change.old["id"]
    other = {change.old["id"]: change.new, change.new["id"]: change.old}
    doubt = _chance(previous, change.new)
    if previous["type"] != "direct":
        return
    for index in range(change.at + step, len(quotes) if step > 0 else -1, step):
        quote, guess = quotes[index], best_guess(quotes[index])
        if quote["type"] != "direct":
            continue
        is_settled = quote["source"] or quote["evidence"] == CORRECTION
        if is_settled or not guess or guess["id"] not in other:
            return
        first, second = (previous, quote)[::step]
        start, end = first["spans"][-1][1], second["spans"][0][0]
        is_new_turn = "text" not in record or _NEW_PARAGRAPH.search(record["text"], start, end)
        in_step = (guess["id"] != last) == bool(is_new_turn)
        new = other[guess["id"]]
        if end - start > _FARTHEST or not in_step or _chance(quote, new) < _SHARED * doubt:
            return
        yield index, other[new["id"]], new
        previous, last = quote, guess["id"]


def _chance(quote: Record, speaker: Record) -> float:
    chances = {each["id"]: each["confidence"] for each in quote["candidates"]}
    if guess := best_guess(quote):
        chances[guess["id"]] = guess["confidence"]
    return chances.get(speaker["id"], max((1 - sum(chances.values())) / 2, _UNLISTED))
