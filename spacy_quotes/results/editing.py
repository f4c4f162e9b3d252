"""Changing who speaks in a record, without the models."""

from __future__ import annotations

from typing import Any

from .cast import Cast

Record = dict[str, Any]

BELOW_THRESHOLD, BEST_GUESS, NO_CANDIDATE = "below threshold", "best guess", "no candidate"
GAP = " […] "  # between the pieces of a quote, where a person reads it
_LISTED = 3  # candidates of a quote


def pieces(quote: Record) -> list[str]:
    """The text of each span, which needs no document: a quote's text is these, with spaces."""
    text, found, position = quote["text"], [], 0
    for start, end in quote["spans"]:
        found.append(text[position : position + end - start])
        position += end - start + 1
    return found if position == len(text) + 1 else _edited_pieces(quote)


def _edited_pieces(quote: Record) -> list[str]:
    """The text was changed by hand, so each piece ends at the likeliest space near its old end."""
    rest, found = quote["text"], []
    if GAP in rest:
        return rest.split(GAP)
    for start, end in quote["spans"][:-1]:
        spaces = [n for n, character in enumerate(rest) if character == " " and n]
        if fits := [(rest[n - 1].isalnum(), abs(n - (end - start)), n) for n in spaces]:
            cut = min(fits)[2]
            found.append(rest[:cut])
            rest = rest[cut + 1 :]
    return [*found, rest]


def shown(quote: Record) -> str:
    """Run together, the pieces would read as one sentence that nobody said."""
    return GAP.join(pieces(quote)) if quote["spans"][1:] else quote["text"]


def everyone(record: Record) -> dict[int, Record]:
    """Those who speak, may speak or are addressed, by their ids."""
    return {each["id"]: each for each in (*record["speakers"], *record["others"])}


def identity(speaker: Record) -> Record:
    return {"id": speaker["id"], "name": speaker["name"], "named": speaker["named"]}


def candidate(speaker: Record, confidence: float) -> Record:
    return {"id": speaker["id"], "name": speaker["name"], "confidence": confidence}


def best_guess(quote: Record) -> Record | None:
    """The speaker or, where a threshold withheld one, the likeliest. It has a candidate's shape."""
    if quote["speaker"]:
        return candidate(quote["speaker"], quote["confidence"])
    is_withheld = quote["evidence"] == BELOW_THRESHOLD and quote["candidates"]
    return quote["candidates"][0] if is_withheld else None


def assign(quote: Record, speaker: Record, confidence: float, evidence: str) -> None:
    """The other candidates keep their shares of the chance that is left."""
    confidence = round(confidence, 3)
    rivals = [each for each in quote["candidates"] if each["id"] != speaker["id"]]
    total = sum(each["confidence"] for each in rivals)
    scale = min((1 - confidence) / total, 1) if total else 0
    rivals = [candidate(each, round(each["confidence"] * scale, 3)) for each in rivals if scale]
    quote.update(speaker=identity(speaker), confidence=confidence, evidence=evidence)
    quote["candidates"] = [candidate(speaker, confidence), *rivals][:_LISTED]


def apply_threshold(record: Record, threshold: float) -> None:
    """Withhold the speakers below the threshold, and give back those at or above it."""
    people = everyone(record)
    for quote in record["quotes"]:
        if (guess := best_guess(quote)) is None:
            continue
        if guess["confidence"] < threshold:
            rivals = [each for each in quote["candidates"] if each["id"] != guess["id"]]
            quote.update(speaker=None, confidence=0.0, evidence=BELOW_THRESHOLD)
            quote["candidates"] = [guess, *rivals][:_LISTED]
        elif quote["speaker"] is None:
            speaker = identity(people[guess["id"]])
            quote.update(speaker=speaker, confidence=guess["confidence"], evidence=BEST_GUESS)
    sort_speakers(record)


def apply_cast(record: Record, cast: Cast) -> None:
    """Strike those whom the cast does not allow. The next candidate is left to the threshold.

    Its chance is not raised: the words of someone outside a closed cast are not a member's.
    """
    for quote in record["quotes"]:
        guess = best_guess(quote)
        quote["candidates"] = [each for each in quote["candidates"] if cast.allows(each["name"])]
        if guess and not cast.allows(guess["name"]):
            evidence = BELOW_THRESHOLD if quote["candidates"] else NO_CANDIDATE
            quote.update(speaker=None, confidence=0.0, evidence=evidence)
        if quote["addressee"] and not cast.allows(quote["addressee"]["name"]):
            quote["addressee"] = None
    sort_speakers(record)


def sort_speakers(record: Record) -> None:
    """Put each person in `speakers` or `others`, as the quotes now are. The ids stay."""
    people, quotes = everyone(record), record["quotes"]
    speaking = {quote["speaker"]["id"] for quote in quotes if quote["speaker"]}
    known = {each["id"] for q in quotes for each in (*q["candidates"], q["addressee"]) if each}
    known -= speaking
    record["speakers"] = [each for id_, each in people.items() if id_ in speaking]
    record["others"] = [each for id_, each in people.items() if id_ in known]
