"""One Doc as HTML that needs no script, since notebooks remove scripts."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ...layout.paragraphs import split_paragraphs
from ...results.record import to_record
from ...results.storage import QUOTES
from ..documents import Record
from .look import NO_SPEAKER, colour, templates


class Html(str):
    """A string of HTML that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


class _Run(NamedTuple):
    text: str
    quote: Record | None = None
    last: bool = False  # of its quote, so the speaker's name follows


def render(doc: Doc) -> Html:
    """The Doc's text with its quotes coloured by speaker, as HTML."""
    if not isinstance(doc, Doc):
        raise TypeError(f"expected a Doc, such as nlp(text), not {type(doc).__name__}")
    if len(doc) and QUOTES not in doc.spans:
        raise ValueError('this Doc has no results; make it after nlp.add_pipe("quotes")')
    paragraphs = _paragraphs(doc.text, to_record(doc)["quotes"])
    template = templates().get_template("notebook.html")
    return Html(template.render(paragraphs=paragraphs, colour_of=colour, no_speaker=NO_SPEAKER))


def _paragraphs(text: str, quotes: list[Record]) -> Iterator[list[_Run]]:
    pieces = deque(sorted((*span, n) for n, quote in enumerate(quotes) for span in quote["spans"]))
    for position, stop in split_paragraphs(text):
        runs = []
        while pieces and pieces[0][0] < stop:
            start, end, number = pieces[0]
            quote, start = quotes[number], max(start, position)
            if start < end:
                last = end <= stop and end == quote["spans"][-1][1]
                runs += [
                    _Run(text[position:start]),
                    _Run(text[start : min(end, stop)], quote, last),
                ]
                position = min(end, stop)
            if end > stop:
                break
            pieces.popleft()
        yield [*runs, _Run(text[position:stop])]
