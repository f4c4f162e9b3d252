"""Telling this program's results from text. Read as text, they would lose their corrections."""

from __future__ import annotations

import re
from pathlib import Path

from .input_stream import InputStream
from .options import ReadOptions
from .text import decode

_SUFFIXES = (".spacy", ".docbin", ".sqlite", ".db", ".graphml", ".partial")
_OPENING = re.compile(
    r"""[\s\[]*(?:
        \{\s*"format":\s*1,\s*"id":.{1,2000}?,\s*"(?:meta|error|quotes)":   # a record
      | \{"format":\ 1,\ [^\n]{0,2000}(?<!\})\Z                              # one that is cut short
      | \{"id":.{1,2000}?,\ "chapter":.{1,500}?,\ "paragraph":.{1,20},\ "kind":  # a script
      | \{"name":.{1,2000}?,\ "aliases":.{1,2000}?,\ "kind":.{1,2000}?,\ "quotes":  # people
      | "?id\W+chapter\W+paragraph\W+kind\W+speaker\W                       # the same as CSV
      | "?name\W+aliases\W+kind\W+description\W+organization\W
      | <!doctype\ html>.{0,1000}?<meta\ name="generator"\ content="spacy-quotes"
    )""",
    re.X | re.S | re.I,
)
ADVICE = "holds results, not text. To filter them or change their format, use spacy-quotes convert"


def opens_as_output(head: bytes) -> bool:
    return bool(_OPENING.match(decode(head))) or is_table_of_quotes(head)


def is_table_of_quotes(head: bytes) -> bool:
    """In whatever order a spreadsheet has left the columns."""
    return header_names(head) >= {"id", "speaker", "named", "text", "evidence", "start", "end"}


def header_names(head: bytes) -> set[str]:
    return {cell.strip('" \r') for cell in re.split("[,;\t]", decode(head).partition("\n")[0])}


def is_output(path: Path) -> bool:
    if path.suffix.lower() in _SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            return opens_as_output(InputStream("", file, ReadOptions()).head)
    except Exception:  # reading it will say why
        return False
