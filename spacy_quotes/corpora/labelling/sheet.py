"""Reads a sheet of labels, whose format docs/labelling.md gives, into records of offsets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...results.labels import Offsets
from .finding import Finder, gap

Record = dict[str, Any]

_KINDS = ("person", "organization", "unnamed", "other", "narrator")
_QUOTE = re.compile(r"(?P<paragraph>\d+|\+)(?P<optional>\??) +(?P<who>\w+|-) *\|(?P<fields>.*)")
_TAG_REACH = 600  # characters between a quote and its cue or source


def sections(sheet: str) -> Iterator[tuple[str, str]]:
    """The name on each `===` line, and what follows it."""
    for section in re.split(r"^=== *", sheet, flags=re.MULTILINE)[1:]:
        name, _, body = section.partition("\n")
        yield name.strip(), body


def read_sheet(sheet: str, texts: Mapping[str, str], faults: list[str]) -> Iterator[Record]:
    """A text that is not among `texts` stands in the sheet itself, and then in its record."""
    for name, body in sections(sheet):
        lines = list(filter(None, map(str.strip, body.split("\n"))))
        own = [line for line in lines if not _is_person(line) and not _QUOTE.fullmatch(line)]
        if name in texts and own:
            faults += [f"{name}: not a label: {line}" for line in own]
        elif name in texts:
            yield {"id": name, **_labels(name, texts[name], lines, faults)}
        elif own:
            text = "\n\n".join(own)
            yield {"id": name, "text": text, **_labels(name, text, lines, faults)}
        else:
            faults.append(f"{name}: there is no such text")


def _is_person(line: str) -> bool:
    return bool(re.match(r"@\w+ [^|]+\|", line))


def _labels(name: str, text: str, lines: list[str], faults: list[str]) -> Record:
    labels, written = _Labels(text), 0
    for line in sorted(lines, key=lambda line: not _is_person(line)):
        try:
            if _is_person(line):
                labels.add_person(line)
            elif match := _QUOTE.fullmatch(line):
                labels.add_quote(match, written)
            else:
                written = text.index(line, written + bool(written))
        except ValueError as error:
            faults.append(f"{name}: {error}: {line}")
    quotes = sorted(labels.quotes, key=lambda quote: quote["spans"])
    return {"people": list(labels.people.values()), "quotes": quotes}


class _Labels:
    def __init__(self, text: str) -> None:
        self._finder = Finder(text)
        self.people: dict[str, Record] = {}
        self.quotes: list[Record] = []

    def add_person(self, line: str) -> None:
        key, _, rest = line[1:].partition(" ")
        name, kind, role, organization, aliases, *_ = *map(str.strip, rest.split("|")), "", "", ""
        if kind not in _KINDS:
            raise ValueError(f"the kind must be one of {', '.join(_KINDS)}")
        if key in self.people:
            raise ValueError(f"@{key} is taken")
        person = self.people[key] = {"kind": kind}
        if kind == "narrator" and name == "-":
            return
        places = self._found(name)
        person["name"] = places[0]
        if aliases:
            person["aliases"] = [self._found(alias)[0] for alias in aliases.split(";")]
        for field, words in (("role", role), ("organization", organization)):
            if words:
                person[field] = min(
                    self._found(words), key=lambda at: min(abs(gap(at, p)) for p in places)
                )

    def add_quote(self, match: re.Match, written: int) -> None:
        """`written` is where the last paragraph that the sheet itself holds starts."""
        source, cue, *pieces = *map(str.strip, match["fields"].split("|")), ""
        if match["who"] not in (*self.people, "-"):
            raise ValueError(f"@{match['who']} is not listed")
        layout = self._finder.layout
        number = layout.paragraph_at(written) if match[1] == "+" else int(match[1]) - 1
        if not 0 <= number < len(layout.paragraphs) or not any(pieces):
            raise ValueError("a paragraph, source, cue and piece are needed")
        spans = self._pieces(list(filter(None, pieces)), *layout.paragraphs[number])
        quote: Record = {"spans": spans}
        if match["who"] != "-":
            quote["speaker"] = list(self.people).index(match["who"])
        if cue:
            quote["cue"] = self._beside(cue, spans, spans)
        if source:
            taken = [*spans, quote["cue"]] if cue else spans
            quote["source"] = self._beside(source, taken[-1:] if cue else spans, taken)
        self.quotes.append(quote | ({"optional": True} if match["optional"] else {}))

    def _found(self, words: str) -> list[Offsets]:
        if not (found := self._finder.all(words)):
            raise ValueError(f"{words.strip()!r} is not in the text")
        return found

    def _pieces(self, pieces: list[str], start: int, end: int) -> list[Offsets]:
        """Each is the next place with these words that no earlier quote holds."""
        spans: list[Offsets] = []
        taken = [span for quote in self.quotes for span in quote["spans"]]
        for piece in pieces:
            found = self._finder.all(piece, spans[-1][1] if spans else start)
            free = [at for at in found if all(gap(at, span) >= 0 for span in taken)]
            if not free or free[0][0] >= (spans[-1][1] + _TAG_REACH if spans else end):
                raise ValueError(f"{piece!r} is not in its paragraph, or is in another quote")
            spans.append(free[0])
        return spans

    def _beside(self, words: str, anchors: list[Offsets], taken: list[Offsets]) -> Offsets:
        """The place nearest to the anchors; in their paragraph, if there is one."""
        start, end = max(anchors[0][0] - _TAG_REACH, 0), anchors[-1][1] + _TAG_REACH
        found = self._finder.all(words, start, end)
        free = [at for at in found if all(gap(at, span) >= 0 for span in taken)]
        if not free:
            raise ValueError(f"{words!r} is not beside the quote")
        paragraph = self._finder.layout.paragraph_at
        return min(
            free,
            key=lambda at: min((paragraph(at[0]) != paragraph(a[0]), gap(at, a)) for a in anchors),
        )
