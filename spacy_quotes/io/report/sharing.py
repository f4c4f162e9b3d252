"""A report is passed on, so it holds only what it shows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..documents import Record
from ..metadata import key_of

_SHOWN = {
    *("format", "id", "meta", "text", "chapters", "quotes", "rejected", "speakers", "others"),
    *("error", "fingerprint"),
}
# People edit stored results, and may have added notes to a quote or a speaker.
_OF_QUOTE = {
    *("type", "text", "spans", "cue", "source", "speaker", "confidence", "evidence"),
    *("candidates", "addressee"),
}
_OF_SPEAKER = {
    *("id", "name", "named", "kind", "aliases", "description", "organization", "pronouns"),
    "mentions",
}
_LISTS = {
    "quotes": _OF_QUOTE,
    "rejected": _OF_QUOTE,
    "speakers": _OF_SPEAKER,
    "others": _OF_SPEAKER,
}
_PATH = re.compile(r"(?!https?://)(?!10\.\d+/).*[/\\]", re.I | re.S)  # not a link or a DOI
# Loaders put a file's path in `source` or `title`, where "AC/DC" must stay whole.
_SURE_PATH = re.compile(
    r"[~.]*[/\\]\S.*[/\\]|[a-z]:[/\\]|\w+://"
    r"|.*\.(txt|md|html?|xml|jsonl?|csv|docx?|odt|rtf|pdf|epub)$",
    re.I | re.S,
)
_PLACE = re.compile(r"(.*?)(?:, (?:line|row|item) \d+|, sheet |: )", re.S)


def shareable(record: Record) -> Record:
    """The record without the fields that the page does not show. See also `short_ids`."""
    shown = _only(record, _SHOWN)
    for name in _LISTS.keys() & record.keys():
        shown[name] = [_only(each, _LISTS[name]) for each in record[name]]
    if "meta" in record:
        shown["meta"] = {
            key: _pathless(record["meta"][key]) for key in shown_keys(record["meta"]).values()
        }
    if "error" in record and isinstance(record["id"], str):
        shown["id"] = file_name(record["id"])
    if place := _PLACE.match(record.get("error", "")):
        shown["error"] = file_name(place[1]) + record["error"][place.end(1) :]
    return shown


def short_ids(ids: Iterable[str | int]) -> dict[str | int, str]:
    """Each path without its folders, but for those that tell two files of one name apart."""
    paths = {id_: re.split(r"[/\\]", id_) for id_ in ids if isinstance(id_, str) and id_}
    paths = {id_: [id_] if file_name(id_) == id_ else parts for id_, parts in paths.items()}
    endings = Counter(tuple(parts[n:]) for parts in paths.values() for n in range(len(parts)))

    def shortened(parts: list[str]) -> str:
        own = (n for n in reversed(range(len(parts))) if endings[tuple(parts[n:])] == 1)
        return "/".join(parts[next(own, 0) :])

    return {id_: shortened(parts) for id_, parts in paths.items()}


def shown_keys(meta: dict[str, Any]) -> dict[str, str]:
    """The field that the page shows as the title, link, outlet, author and date."""
    simple = {k: v for k, v in meta.items() if v and isinstance(v, str | int)}
    lower = {key.lower(): key for key in simple}
    links = {k: v for k, v in simple.items() if str(v).lower().startswith(("http://", "https://"))}
    keys = {
        "title": key_of(simple, "title"),
        "link": key_of(links, "link"),
        "outlet": lower.get("feed") or lower.get("source"),
        "author": lower.get("author"),
        "date": key_of(simple, "date"),
    }
    return {what: key for what, key in keys.items() if key}


def _pathless(value: str | int) -> str | int:
    return file_name(value) if isinstance(value, str) and _SURE_PATH.match(value) else value


def _only(fields: Record, keys: set[str]) -> Record:
    return {key: value for key, value in fields.items() if key in keys}


def file_name(name: str) -> str:
    folder = _PATH.match(name)
    return (folder and name[folder.end() :]) or name
