"""Markdown: one file, one document, with its front matter in `meta`."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import srsly

from ... import limits
from ...documents import Item
from ..blogs import published
from ..dates import iso_date
from ..input_stream import InputStream
from ..markup.blocks import blocks_of
from ..markup.parsing import parse_typed
from ..markup.text import headings, joined

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(\s*(?:#.*\n\s*)*[\w\"'-]+[ \t]*[:=](?s:.*?))"
    r"\n(?:\1|\.\.\.)[ \t]*$",
    re.M,
)
_SHORTCODE = re.compile(r"\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}")  # of Hugo and Jekyll
_YEAR = re.compile(r"^(\d{3,4})\.", re.M)  # it would become a list's number


def read(stream: InputStream) -> Iterator[Item]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    text, fields = stream.read_text(limits.DOCUMENT_CHARACTERS), {}
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    if found := _FRONT_MATTER.match(text):
        text, fields = text[found.end() :], _fields(found[1], found[2])
    text = _YEAR.sub(r"\1\\.", _SHORTCODE.sub("", text))
    # Writers indent paragraphs without meaning code.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code").use(footnote_plugin)
    parser.add_render_rule("fence", lambda *_: "")
    parser.add_render_rule("softbreak", _line_end)
    blocks = blocks_of(parse_typed(parser.render(text)))
    text, chapters = joined(blocks, headings(blocks))
    is_draft = fields.get("draft") is True or fields.get("published") is False
    status = {"poststatus": "draft" if is_draft else fields.get("status")}
    yield from published(stream.name, [(status, stream.document(text, _meta(fields), chapters))])


def _line_end(renderer: Any, tokens: list[Any], index: int, *_: Any) -> str:
    """Most only wrap a paragraph, but a transcript or a dialogue may have a turn on each line."""
    after = "".join(token.content for token in tokens[index + 1 : index + 6])
    before = tokens[index - 1].content.rstrip()
    starts_turn = re.match(r"[A-Z][\w .'’-]{0,40}:|[\"“‘]", after) and not before[-1:].isalnum()
    return "<br>" if starts_turn and not before.endswith(",") else " "


def _fields(fence: str, written: str) -> dict[str, Any]:
    try:
        fields = srsly.yaml_loads(written) if fence == "---" else tomllib.loads(written + "\n")
    except Exception:  # whatever is wrong with it, it is not the text
        return {"draft": bool(re.search(r"(?m)^draft\s*[:=]\s*true", written))}
    return fields if isinstance(fields, dict) else {}


def _meta(fields: dict[str, Any]) -> dict[str, str]:
    meta = {key: fields[key] for key in ("title", "author") if isinstance(fields.get(key), str)}
    return meta | {"date": iso_date(fields["date"])} if fields.get("date") else meta
