"""From the fields of a JSON object or a table row to a document."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any

from ..documents import Document, Failure, Item, hashed
from ..errors import InputError
from ..urls import without_secrets
from . import json_values
from .blogs import published, rendered
from .dates import iso_date
from .markup.text import field_text
from .options import ReadOptions

# The usual names, best first. Names of equal rank are equally likely.
_TEXT_NAMES = (
    {"text"},
    {"fulltext", "articletext", "bodytext", "maintext", "contenttext", "articlebody"},
    {"body", "content"},
    {"postcontent", "contenthtml", "bodyhtml"},
    {"article", "story"},
)
_ID_NAMES = ({"id"}, {"docid", "documentid", "articleid"}, {"guid"}, {"uuid"})
_CAST_NAMES = ({"characters"},)
_OTHER_NAMES = {"title", "headline", "date", "published", "author", "link", "url", "source"}
_USUAL_NAMES = _OTHER_NAMES.union(*_TEXT_NAMES, *_ID_NAMES)
_DEEPEST = 700  # Python reads JSON that it has no stack left to write


class FeedItem(dict[str, Any]):
    """The fields of an item in a JSON Feed."""


def documents(
    rows: Iterable[tuple[int, Any]], options: ReadOptions, name: str, unit: str = "line"
) -> Iterator[Item]:
    """`rows` are numbered fields, with an error in the place of those that cannot be read."""

    def bare(fields: Any) -> dict[str, Any]:
        return {bare_name(k): v for k, v in fields.items()} if isinstance(fields, dict) else {}

    for number, fields in published(name, ((bare(row[1]), row) for row in rows)):
        yield to_document(fields, options, name, number, unit)


def to_document(
    fields: Any, options: ReadOptions, name: str, number: int, unit: str = "line"
) -> Item:
    place, id_ = f"{name}, {unit} {number}", None
    try:
        meta = _checked(fields)
        id_ = _take_id(meta, options)
        given = _take_text(meta, options)
        characters = _take_cast(meta)
        text = field_text(given)
    except InputError as error:
        return Failure(f"{name}:{number}" if id_ is None else id_, place, str(error))
    meta = {key: _without_secrets(value) for key, value in (meta | _usual_meta(fields)).items()}
    return Document(
        hashed(given) if id_ is None else id_,
        place,
        text,
        meta,
        characters,
        form="plain" if text == given else "extracted",
        link=str(fields.get("url") or "") if isinstance(fields, FeedItem) else None,
        has_own_id=id_ is not None,
    )


def check_names(names: Collection[str], options: ReadOptions) -> str:
    """The name of a table's column with the text."""
    if (name := text_field(names, options)) is None:
        raise no_text_field(names, options)
    id_field(names, options)
    return name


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


def _checked(fields: Any) -> dict[str, Any]:
    if isinstance(fields, InputError):
        raise fields
    if not isinstance(fields, dict):
        raise InputError(f'expected an object such as {{"text": "..."}}, not {_brief(fields)}')
    level: list[Any] = [fields]
    for _ in range(_DEEPEST):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [v for values in inner for v in values if isinstance(v, dict | list)]):
            return dict(fields)
    raise InputError(json_values.cause(RecursionError()))


def _take_text(fields: dict[str, Any], options: ReadOptions) -> str:
    plain, html = (str(fields.get(key) or "") for key in ("content_text", "content_html"))
    if html and not options.text_field and len(plain) < 0.8 * len(field_text(html)):
        fields.pop("content_text", None)  # a JSON Feed's teaser
    if (name := text_field(fields, options)) is None:
        raise no_text_field(fields, options)
    text = rendered(fields.pop(name))
    if not isinstance(text, str):
        raise InputError(f'the field "{name}" must be text, not {_brief(text)}')
    return text


def _take_cast(fields: dict[str, Any]) -> Any:
    """A cast is a list, which a cell holds as JSON. Some tables count the text's characters."""
    name = _find(fields, None, _CAST_NAMES, "rename one")
    value = fields[name] if name else None
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        try:
            value = json_values.DECODER.decode(value)
        except json_values.ERRORS as error:
            raise InputError(f'the cast in "{name}" is {json_values.cause(error)}') from None
    if name and (isinstance(value, list | dict) or value in (None, "")):
        del fields[name]
        return None if value == "" else value
    return None


def _usual_meta(fields: dict[str, Any]) -> dict[str, Any]:
    """What WordPress's API and JSON Feed say in their own ways, as a feed's item has it."""
    title = rendered(fields.get("title"))
    if isinstance(fields, FeedItem):
        date = fields.get("date_published") or fields.get("date_modified")
        authors = fields.get("authors") if isinstance(fields.get("authors"), list) else []
        names = "; ".join(
            str(e["name"]) for e in authors or () if isinstance(e, dict) and "name" in e
        )
        found = {"link": fields.get("url"), "date": date and iso_date(str(date)), "author": names}
    elif title is not fields.get("title"):
        date = fields.get("date_gmt")
        found = {"title": field_text(str(title)), "date": date and iso_date(f"{date}Z")}
    else:
        return {}
    return {key: value for key, value in found.items() if value}


def _without_secrets(value: Any, depth: int = 4) -> Any:
    if isinstance(value, dict) and depth:
        return {key: _without_secrets(each, depth - 1) for key, each in value.items()}
    if isinstance(value, list) and depth:
        return [_without_secrets(each, depth - 1) for each in value]
    return without_secrets(value) if isinstance(value, str) else value


def _take_id(fields: dict[str, Any], options: ReadOptions) -> str | int | None:
    name = id_field(fields, options)
    id_ = None if name is None else _without_secrets(fields.pop(name))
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
