"""Quotes, speakers and chains as plain data, and their layout in `doc.spans` (format 1).

Gold corpora use the same layout as predictions, so corrected output can be trained on.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Doc

from .labels import Label, Offsets, read_labels, write_labels

QUOTES = "quotes"
SPEAKERS = "quote_speakers"
REJECTED = "quote_rejected"  # what a correction says is no quote
TAGS = "quote_tags"
MENTIONS = "quote_mentions"
CANDIDATES = "quote_candidates"
CHAIN_PREFIX = "coref_clusters"

# Opens the speakers. `Doc.from_docs` moves it to where the part starts, so that indices still hold.
PART = Label(0, 1, "part")

QUOTE_TYPES = ("direct", "indirect", "mixed")
_DETAILS = ("description", "organization", "pronouns")  # of a speaker


class Candidate(NamedTuple):
    speaker: int
    chance: float


@dataclass(slots=True)
class QuoteData:
    type: str
    pieces: list[Offsets]
    cues: list[Offsets] = field(default_factory=list)  # only gold cues and sources have pieces
    sources: list[Offsets] = field(default_factory=list)
    speaker: int | None = None
    confidence: float = 0.0
    evidence: str = ""
    candidates: list[Candidate] = field(default_factory=list)  # the likeliest first
    addressee: int | None = None
    chance: float = 1.0  # that it is a quote at all; kept until `confidence` takes it in

    @property
    def start(self) -> int:
        return self.pieces[0][0]

    @property
    def end(self) -> int:
        return self.pieces[-1][1]

    @property
    def cue(self) -> Offsets | None:
        return self.cues[0] if self.cues else None

    @property
    def source(self) -> Offsets | None:
        return self.sources[0] if self.sources else None


@dataclass(slots=True)
class SpeakerData:
    name: str
    named: bool = True
    kind: str = "person"
    aliases: list[str] = field(default_factory=list)
    description: str | None = None
    mentions: list[Offsets] = field(default_factory=list)
    organization: str | None = None
    pronouns: str | None = None


def unquoted(quotes: list[QuoteData]) -> set[int]:
    """The speakers who are stored only as a candidate or an addressee."""
    others = {each.speaker for quote in quotes for each in quote.candidates}
    others |= {quote.addressee for quote in quotes if quote.addressee is not None}
    return others - {quote.speaker for quote in quotes}


def write_quotes(
    doc: Doc,
    quotes: Iterable[QuoteData],
    speakers: Iterable[SpeakerData] = (),
    rejected: Iterable[QuoteData] = (),
) -> None:
    """Replace the Doc's quotes and speakers. A quote's `speaker` indexes `speakers`."""
    people = [label for speaker in speakers for label in _speaker_labels(speaker)]
    groups = {
        QUOTES: [label for quote in quotes for label in _quote_labels(quote)],
        SPEAKERS: [PART, *people] if people else [],
    }
    doc.spans.pop(REJECTED, None)
    if struck := [label for quote in rejected for label in _quote_labels(quote)]:
        groups[REJECTED] = struck
    write_labels(doc, groups)


def _quote_labels(quote: QuoteData) -> Iterable[Label]:
    first, *rest = quote.pieces
    yield Label(*first, quote.type)
    yield from (Label(*piece, "piece") for piece in rest)
    yield from (Label(*cue, "cue") for cue in quote.cues)
    yield from (Label(*source, "source") for source in quote.sources)
    if quote.speaker is not None:
        yield Label(*first, "speaker", str(quote.speaker))
        # Rounded, because every distinct string stays in the vocabulary.
        yield Label(*first, "confidence", f"{quote.confidence:.3f}")
    if quote.evidence:
        yield Label(*first, "evidence", quote.evidence)
    if quote.chance < 1:
        yield Label(*first, "quote chance", f"{quote.chance:.3f}")
    for speaker, chance in quote.candidates:
        yield Label(*first, "candidate", str(speaker))
        yield Label(*first, "chance", f"{chance:.3f}")
    if quote.addressee is not None:
        yield Label(*first, "addressee", str(quote.addressee))


def _speaker_labels(speaker: SpeakerData) -> Iterable[Label]:
    # A member of the cast may speak without being mentioned; any token can carry the values.
    anchor = speaker.mentions[0] if speaker.mentions else (0, 1)
    yield Label(*anchor, "name" if speaker.named else "unnamed", speaker.name)
    yield Label(*anchor, "kind", speaker.kind)
    yield from (Label(*anchor, "alias", alias) for alias in speaker.aliases)
    for detail in _DETAILS:
        if value := getattr(speaker, detail):
            yield Label(*anchor, detail, value)
    yield from (Label(*mention, "mention") for mention in speaker.mentions)


def read_quotes(doc: Doc, key: str = QUOTES) -> list[QuoteData]:
    quotes: list[QuoteData] = []
    starts, firsts = _parts(doc)
    for label in read_labels(doc, key):
        if label.name in QUOTE_TYPES:
            quotes.append(QuoteData(label.name, [label.offsets]))
            first = firsts[bisect_right(starts, label.start) - 1]
        elif not quotes:
            raise ValueError(
                f'doc.spans["{key}"] must start with a span labelled direct, indirect or mixed, '
                f"not {label.name!r}. Does another component write to that key?"
            )
        elif label.name == "piece":
            quotes[-1].pieces.append(label.offsets)
        elif label.name == "cue":
            quotes[-1].cues.append(label.offsets)
        elif label.name == "source":
            quotes[-1].sources.append(label.offsets)
        elif label.name == "speaker":
            quotes[-1].speaker = first + int(label.value)
        elif label.name == "confidence":
            quotes[-1].confidence = float(label.value)
        elif label.name == "evidence":
            quotes[-1].evidence = label.value
        elif label.name == "quote chance":
            quotes[-1].chance = float(label.value)
        elif label.name == "candidate":
            quotes[-1].candidates.append(Candidate(first + int(label.value), 0.0))
        elif label.name == "chance":
            quotes[-1].candidates[-1] = (
                quotes[-1].candidates[-1]._replace(chance=float(label.value))
            )
        elif label.name == "addressee":
            quotes[-1].addressee = first + int(label.value)
    return quotes


def _parts(doc: Doc) -> tuple[list[int], list[int]]:
    """Where each part of a joined Doc starts, and the index of its first speaker."""
    starts, firsts, count = [0], [0], 0
    for label in read_labels(doc, SPEAKERS):
        count += label.name in ("name", "unnamed")
        if label.name == PART.name:
            starts.append(label.start)
            firsts.append(count)
    return starts, firsts


def read_speakers(doc: Doc) -> list[SpeakerData]:
    speakers: list[SpeakerData] = []
    for label in read_labels(doc, SPEAKERS):
        if label.name in ("name", "unnamed"):
            speakers.append(SpeakerData(label.value, named=label.name == "name"))
        elif label.name == "kind":
            speakers[-1].kind = label.value
        elif label.name == "alias":
            speakers[-1].aliases.append(label.value)
        elif label.name in _DETAILS:
            setattr(speakers[-1], label.name, label.value)
        elif label.name == "mention":
            speakers[-1].mentions.append(label.offsets)
    return speakers


def write_chains(doc: Doc, chains: Iterable[Iterable[Label]]) -> None:
    """Replace the Doc's chains, numbered from 1 in the order of their first mentions."""
    for key in chain_keys(doc):
        del doc.spans[key]
    ordered = sorted(filter(None, map(sorted, chains)))
    write_labels(doc, {f"{CHAIN_PREFIX}_{n}": chain for n, chain in enumerate(ordered, 1)})


def read_chains(doc: Doc, prefix: str = CHAIN_PREFIX) -> list[list[Label]]:
    return [read_labels(doc, key) for key in chain_keys(doc, prefix)]


def chain_keys(doc: Doc, prefix: str = CHAIN_PREFIX) -> list[str]:
    numbers = (key.removeprefix(f"{prefix}_") for key in doc.spans if key.startswith(f"{prefix}_"))
    return [f"{prefix}_{n}" for n in sorted(filter(str.isdecimal, numbers), key=int)]


def own_keys(doc: Doc) -> list[str]:
    """Our groups in `doc.spans`. Other libraries also use the names of the quotes and chains."""
    keys = [key for key in (SPEAKERS, REJECTED, TAGS, MENTIONS, CANDIDATES) if key in doc.spans]
    shared = [key for key in (QUOTES, *chain_keys(doc)) if key in doc.spans]
    return keys + shared if keys else []
