"""From a record as any release or a person left it, to one with every field in order."""

from __future__ import annotations

import sys
from typing import Any

from ...results.corrections.naming import CORRECTION, hand_over, speaker_called
from ...results.editing import (
    BELOW_THRESHOLD,
    NO_CANDIDATE,
    assign,
    everyone,
    identity,
    sort_speakers,
)
from ...results.record import FORMAT
from ...results.storage import QUOTE_TYPES
from ..documents import Record
from ..errors import InputError

_QUOTE = {
    **dict.fromkeys(("cue", "source", "speaker", "addressee")),
    **{"type": "direct", "confidence": 1.0, "evidence": "", "candidates": []},
}
_SPEAKER = {
    **dict.fromkeys(("description", "organization", "pronouns")),
    **{"named": True, "kind": "person", "aliases": [], "mentions": []},
}
_QUOTE_KEYS, _SPEAKER_KEYS, _PLACE_KEYS = set(_QUOTE), set(_SPEAKER), {"text", "start", "end"}
_NO_SPEAKER = (BELOW_THRESHOLD, NO_CANDIDATE)


def is_record(value: Any) -> bool:
    is_ours = isinstance(value, dict) and "format" in value and "id" in value
    return is_ours and ("quotes" in value or "error" in value)


def complete(record: Any) -> Record:
    if not is_record(record):
        raise InputError('it is not a record, which has "format", "id" and "quotes"')
    if record["format"] != FORMAT:
        raise InputError(f"it has format {record['format']!r}, and this release reads {FORMAT}")
    _expect(record, "id", str | int, "text or a whole number")
    if "error" in record:
        return record
    try:
        _complete(record)
    except KeyError as error:
        raise InputError(f'"{error.args[0]}" is missing') from None
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise InputError(f"a field has the wrong shape ({error})") from None
    return record


def _complete(record: Record) -> None:
    record["meta"] = record.get("meta") or {}
    _expect(record, "meta", dict, "an object")
    if not isinstance(record.get("text"), str):
        record.pop("text", None)
    for key in ("speakers", "others"):
        for speaker in record.setdefault(key, []):
            _check_speaker(speaker)
    names = {id_: each["name"] for id_, each in everyone(record).items()}
    size = len(record["text"]) if "text" in record else sys.maxsize
    if edited := [quote for quote in record["quotes"] if _is_edited(quote, names, size)]:
        _follow_edits(record, edited)


def _check_speaker(speaker: Record) -> None:
    if not speaker.keys() >= _SPEAKER_KEYS:
        speaker.update(_SPEAKER | speaker)
    match speaker["id"], speaker["name"], speaker["aliases"], speaker["mentions"]:
        case int(), str(name), list(aliases), list() if name.strip():
            details = speaker["description"], speaker["organization"], speaker["pronouns"]
            "".join([speaker["kind"], *aliases, *filter(None, details)])  # all must be text
        case _:
            raise InputError(
                'a speaker needs a number as "id", a "name", and lists as "aliases" and "mentions"'
            )


def _is_edited(quote: Record, names: dict[int, str], size: int) -> bool:
    """Checks the quote, and tells whether someone in it is not as the lists of speakers say."""
    if not quote.keys() >= _QUOTE_KEYS:
        quote.update(_QUOTE | quote)
    if quote["type"] not in QUOTE_TYPES:
        raise InputError(f'"type" must be one of {", ".join(QUOTE_TYPES)}, not {quote["type"]!r}')
    if not 0 <= quote["confidence"] <= 1:
        raise InputError(f'"confidence" must be from 0 to 1, not {quote["confidence"]}')
    if not quote["spans"] or not isinstance(quote["text"], str):
        raise InputError('a quote needs its "text" and its "spans"')
    for start, end in quote["spans"]:
        if not 0 <= start < end <= size:
            raise InputError(f"the span {start}-{end} lies outside the text")
    for place in (quote["cue"], quote["source"]):
        if place and not place.keys() >= _PLACE_KEYS:
            raise InputError('a "cue" or "source" needs "text", "start" and "end"')
    if isinstance(quote["speaker"], str):
        quote["speaker"] = {"name": quote["speaker"]} if quote["speaker"].strip() else None
    if quote["speaker"] and quote["evidence"] in _NO_SPEAKER:
        return True
    for each in (quote["speaker"], quote["addressee"], *quote["candidates"]):
        if each and names.get(each.get("id")) != each.get("name", ""):
            return True
    return False


def _follow_edits(record: Record, quotes: list[Record]) -> None:
    """A name stands in a quote and in the list of speakers, and people change either."""
    people, text = everyone(record), record.get("text", "")
    # No one edits candidates, so they show what a name was. Without them, the text may.
    before = {each["id"]: each["name"] for q in record["quotes"] for each in q["candidates"]}

    def is_renamed_in_list(given: Record) -> bool:
        if given["id"] in before:
            return given["name"] == before[given["id"]]
        return given["name"] in text and people[given["id"]]["name"] not in text

    for quote in quotes:
        listed = [each for each in quote["candidates"] if each["id"] in people]
        quote["candidates"] = [each | {"name": people[each["id"]]["name"]} for each in listed]
        addressee = people.get((quote["addressee"] or {}).get("id", -1))
        quote["addressee"] = addressee and identity(addressee)
        if not (given := quote["speaker"]):
            continue
        by_id = people.get(given.get("id"))
        by_name = next(
            (each for each in people.values() if each["name"] == given.get("name")), None
        )
        if by_id and by_name and by_id is not by_name and _is_id_changed(quote, by_id):
            old: Record | None = by_name
            new = by_id
        elif by_id and (
            given.get("name", by_id["name"]) == by_id["name"] or is_renamed_in_list(given)
        ):
            old = new = by_id
        else:
            quote["speaker"] = by_id and identity(by_id)
            old, new = by_id, speaker_called(given["name"], record, quote)
        if old is new and quote["evidence"] not in _NO_SPEAKER:
            quote["speaker"] = identity(new)
            continue
        if old and old is not new:
            hand_over(quote, old, new)
        assign(quote, new, 1.0, CORRECTION)
    sort_speakers(record)


def _is_id_changed(quote: Record, by_id: Record) -> bool:
    """Of two speakers, the one whom the models chose is not the one who was put in."""
    if quote["candidates"]:
        return quote["candidates"][0]["id"] != by_id["id"]
    tag = quote["source"]
    return not (tag and any(tag["start"] <= start < tag["end"] for start, _ in by_id["mentions"]))


def _expect(fields: Record, key: str, kind: Any, described: str) -> None:
    if not isinstance(fields[key], kind):
        raise InputError(f'"{key}" must be {described}, not {str(fields[key])[:40]!r}')
