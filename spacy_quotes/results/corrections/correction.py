"""What a correction says."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..cast import check_name

EXAMPLE = '{"id": "a1", "text": "Not this year.", "speaker": "Nils Aker"}'


class UnmatchedCorrection(UserWarning):
    """One of `doc._.corrections` fits no quote, or several."""


@dataclass(frozen=True, slots=True)
class Correction:
    text: str
    speaker: str | None  # None says that it is no quote
    before: str = ""
    after: str = ""
    loose: bool = False  # it may be meant for another document, so it must fit more surely

    def to_fields(self) -> dict[str, Any]:
        verdict = {"speaker": self.speaker} if self.speaker else {"not_quote": True}
        return {
            "text": self.text,
            "before": self.before,
            "after": self.after,
            "loose": self.loose,
        } | verdict


def parse_corrections(corrections: Any) -> list[Correction]:
    """Check `doc._.corrections`, and say what is wrong with them."""
    if corrections is not None and not isinstance(corrections, list | tuple):
        raise ValueError(
            f"corrections must be a list such as [{EXAMPLE}], not {type(corrections).__name__}"
        )
    return [parse_correction(f"corrections[{n}]", each) for n, each in enumerate(corrections or ())]


def parse_correction(place: str, fields: Any) -> Correction:
    """Keys that are not ours, such as a note, are left alone."""
    if not isinstance(fields, Mapping):
        raise ValueError(f"{place} must be an object such as {EXAMPLE}, not {fields!r}")
    text, speaker, not_quote = fields.get("text"), fields.get("speaker"), fields.get("not_quote")
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f'{place} needs the words of the quote as "text", and has {text!r}')
    if not isinstance(not_quote, bool | None):
        raise ValueError(f'{place}: "not_quote" must be true or false, not {not_quote!r}')
    if bool(not_quote) == bool(speaker):
        raise ValueError(f'{place} needs either a "speaker" or "not_quote": true')
    if speaker:
        check_name(place, "speaker", speaker)
    sides = {key: fields.get(key) or "" for key in ("before", "after")}
    for key, side in sides.items():
        if not isinstance(side, str):
            raise ValueError(f'{place}: "{key}" must be a string, not {side!r}')
    name = " ".join(speaker.split()) if speaker else None
    return Correction(text, name, sides["before"], sides["after"], fields.get("loose") is True)
