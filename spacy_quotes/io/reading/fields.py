"""From the fields of a JSON object or a table row to a document."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from ..documents import Document, Failure, Item, hashed, line_place
from ..errors import InputError
from .input_stream import InputStream
from .options import ReadOptions

# The usual names, best first. Names of equal rank are equally likely.
_TEXT_NAMES = (
    {"text"},
    {"fulltext", "articletext", "bodytext", "maintext", "contenttext", "articlebody"},
    {"body", "content"},
    {"article", "story"},
)
_ID_NAMES = ({"id"}, {"docid", "documentid", "articleid"}, {"guid"}, {"uuid"})
_CAST_NAMES = ({"characters"},)
_OTHER_NAMES = {"title", "headline", "date", "published", "author", "link", "url", "source"}
_USUAL_NAMES = _OTHER_NAMES.union(*_TEXT_NAMES, *_ID_NAMES)


def to_document(fields: Any, stream: InputStream, line: int) -> Item:
    if not isinstance(fields, dict):
        cause = f'expected an object such as {{"text": "..."}}, not {_brief(fields)}'
        return Failure.at_line(stream.name, line, cause)
    meta, place, id_ = dict(fields), line_place(stream.name, line), None
    try:
        id_ = _take_id(meta, stream.options)
        name = text_field(meta, stream.options)
        if name is None:
            raise no_text_field(fields, stream.options)
        text = meta.pop(name)
        if not isinstance(text, str):
            raise InputError(f'the field "{name}" must be text, not {_brief(text)}')
        cast_name = _find(meta, None, _CAST_NAMES, "rename one")
    except InputError as error:
        return Failure(f"{stream.name}:{line}" if id_ is None else id_, place, str(error))
    characters = meta.pop(cast_name) if cast_name else None
    if id_ is None:
        return Document(hashed(text), place, text, meta, characters, has_own_id=False)
    return Document(id_, place, text, meta, characters)


def text_field(names: Collection[str], options: ReadOptions) -> str | None:
    return _find(names, options.text_field, _TEXT_NAMES, "choose one with --text-field")


def id_field(names: Collection[str], options: ReadOptions) -> str | None:
    name = _find(names, options.id_field, _ID_NAMES, "choose one with --id-field")
    if name is None and options.id_field:
        raise InputError(f'there is no field "{options.id_field}" among {_listed(names)}')
    return name


def has_text_field(names: Iterable[str], options: ReadOptions) -> bool:
    wanted = {bare_name(options.text_field)} if options.text_field else set().union(*_TEXT_NAMES)
    return any(bare_name(name) in wanted for name in names)


def count_usual(names: Iterable[str]) -> int:
    return sum(bare_name(name) in _USUAL_NAMES for name in names)


def no_text_field(names: Iterable[str], options: ReadOptions) -> InputError:
    return InputError(
        f'there is no field "{options.text_field or "text"}" among {_listed(names)}; '
        "name the one with the text in --text-field"
    )


@lru_cache(maxsize=256)
def bare_name(name: str) -> str:
    """A field's name without regard to letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name[:100].casefold())


def _take_id(fields: dict[str, Any], options: ReadOptions) -> str | int | None:
    name = id_field(fields, options)
    id_ = None if name is None else fields.pop(name)
    if isinstance(id_, dict) and len(id_) == 1:  # as databases export them: {"$oid": "..."}
        (id_,) = id_.values()
    if isinstance(id_, float):
        return int(id_) if id_.is_integer() else str(id_)
    if isinstance(id_, bool) or not isinstance(id_, str | int | None):
        raise InputError(f'the field "{name}" must be text or a number, not {_brief(id_)}')
    return None if id_ == "" else id_


def _find(
    names: Collection[str], given: str | None, usual: Iterable[set[str]], advice: str
) -> str | None:
    if given in names:
        return given
    for wanted in [{bare_name(given)}] if given else usual:
        found = [name for name in names if bare_name(name) in wanted]
        exact = [name for name in found if wanted == {name}]
        if len(found) > 1 and not exact:
            raise InputError(f"the fields {_listed(found)} could each be meant; {advice}")
        if found:
            return (exact or found)[0]
    return None


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in list(names)[:12]) or "its fields"


def _brief(value: Any) -> str:
    kinds = {dict: "an object", list: "a list", str: "text", bool: "true or false"}
    return "null" if value is None else kinds.get(type(value), "a number")
