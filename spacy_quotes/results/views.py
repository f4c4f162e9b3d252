"""The read-only views behind `doc._.quotes` and `doc._.speakers`."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from spacy.tokens import Doc, Span

from . import hooks
from .labels import Offsets, TokenBounds
from .storage import QuoteData, SpeakerData, read_quotes, read_speakers, unquoted


class _Results:
    """One reading of a Doc's stored results, shared by the views made from it."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.speakers = tuple(Speaker(n, each, self) for n, each in enumerate(read_speakers(doc)))
        self.quotes = tuple(Quote(each, self) for each in read_quotes(doc))

    @cached_property
    def text(self) -> str:
        return self.doc.text

    @cached_property
    def bounds(self) -> TokenBounds:
        return TokenBounds(self.doc)

    @cached_property
    def quotes_by_speaker(self) -> dict[int | None, list[Quote]]:
        grouped: dict[int | None, list[Quote]] = {}
        for quote in self.quotes:
            grouped.setdefault(quote._data.speaker, []).append(quote)
        return grouped

    def span(self, offsets: Offsets | None) -> Span | None:
        return self.bounds.spans([offsets])[0] if offsets else None


@dataclass(frozen=True, repr=False, eq=False)
class Quote:
    """Something that someone said or wrote."""

    _data: QuoteData
    _results: _Results

    @property
    def type(self) -> str:
        """One of "direct", "indirect" and "mixed"."""
        return self._data.type

    @property
    def offsets(self) -> tuple[Offsets, ...]:
        """The start and end of each piece, in characters."""
        return tuple(self._data.pieces)

    @property
    def spans(self) -> tuple[Span, ...]:
        """The tokens that cover each piece."""
        return self._results.bounds.spans(self.offsets)

    @property
    def text(self) -> str:
        """The pieces, joined by a space."""
        return " ".join(self._results.text[start:end] for start, end in self.offsets)

    @property
    def cue(self) -> Span | None:
        """The words that report the quote, such as "said"."""
        return self._results.span(self._data.cue)

    @property
    def source(self) -> Span | None:
        """The mention that the quote hangs on, such as "she"."""
        return self._results.span(self._data.source)

    @property
    def speaker(self) -> Speaker | None:
        """Who said it, if that can be known."""
        index = self._data.speaker
        return None if index is None else self._results.speakers[index]

    @property
    def confidence(self) -> float:
        """The chance that this is a quote and the speaker is right; 0 without a speaker."""
        return self._data.confidence

    @property
    def candidates(self) -> tuple[tuple[Speaker, float], ...]:
        """The likeliest speakers with their chances, below the threshold too."""
        return tuple((self._results.speakers[n], chance) for n, chance in self._data.candidates)

    @property
    def addressee(self) -> Speaker | None:
        """To whom it was said, if that can be known."""
        index = self._data.addressee
        return None if index is None else self._results.speakers[index]

    @property
    def evidence(self) -> str:
        """Why this speaker, in a word or two."""
        return self._data.evidence

    def __eq__(self, other: object) -> bool:
        # The data is only offsets and an index, which quotes of different Docs can share.
        if not isinstance(other, Quote):
            return NotImplemented
        return (self._data, self.text, self.speaker) == (other._data, other.text, other.speaker)

    def __hash__(self) -> int:
        return hash(self.offsets)

    def __repr__(self) -> str:
        speaker = self.speaker.name if self.speaker else None
        return f"Quote({self.text!r}, type={self.type!r}, speaker={speaker!r})"


@dataclass(frozen=True, repr=False)
class Speaker:
    """Someone who is quoted in the document, or may be, or is addressed."""

    id: int
    _data: SpeakerData
    _results: _Results = field(compare=False)

    @property
    def name(self) -> str:
        """The fullest name without roles or, for an unnamed source, its description."""
        return self._data.name

    @property
    def named(self) -> bool:
        """Whether `name` is a name."""
        return self._data.named

    @property
    def kind(self) -> str:
        """One of "person", "organization" and "other"."""
        return self._data.kind

    @property
    def aliases(self) -> tuple[str, ...]:
        """The other names used."""
        return tuple(self._data.aliases)

    @property
    def description(self) -> str | None:
        """The role, such as "mayor of Port Ellery"."""
        return self._data.description

    @property
    def organization(self) -> str | None:
        """Whom the person speaks for or works for, as the text says."""
        return self._data.organization

    @property
    def pronouns(self) -> str | None:
        """One of "he", "she" and "they", if the text uses it for the person."""
        return self._data.pronouns

    @property
    def mentions(self) -> tuple[Span, ...]:
        """Every place where the text refers to the speaker."""
        return self._results.bounds.spans(self._data.mentions)

    @property
    def quotes(self) -> tuple[Quote, ...]:
        """What the speaker said."""
        return tuple(self._results.quotes_by_speaker.get(self.id, ()))

    def __hash__(self) -> int:
        return hash((self.id, self.name))

    def __repr__(self) -> str:
        return f"Speaker({self.name!r}, id={self.id})"


def get_quotes(doc: Doc) -> tuple[Quote, ...]:
    return _Results(doc).quotes


def get_speakers(doc: Doc) -> tuple[Speaker, ...]:
    results = _Results(doc)
    others = unquoted([quote._data for quote in results.quotes])
    return tuple(speaker for speaker in results.speakers if speaker.id not in others)


hooks.install()
Doc.set_extension("quotes", getter=get_quotes, force=True)
Doc.set_extension("speakers", getter=get_speakers, force=True)
Doc.set_extension("characters", default=None, force=True)
Doc.set_extension("corrections", default=None, force=True)
