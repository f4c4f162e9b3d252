"""Who each predicted mention really is, as far as a corpus says."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from spacy.tokens import Doc

from ..coref.names.narrator import is_narrator
from ..corpora.gold import CHAINS, has_all, has_chains
from ..english.names import Name, acronyms, parse_name
from ..evaluation.matching import same_name
from ..mentions.attributes import find_head
from ..mentions.mention import Mention
from ..mentions.relations import source_mention
from ..results.labels import Offsets
from ..results.storage import QuoteData, SpeakerData, read_chains, read_quotes, read_speakers
from .texts import Text

UNKNOWN, STRANGER = -1, -2  # a stranger is none of those who have a number


class GoldEntities:
    def __init__(self, text: Text) -> None:
        self._text, self._all = text, text.mentions.all
        self._with_head = {mention.head: mention.index for mention in self._all}
        self.of_mentions = np.full(len(self._all), UNKNOWN)
        self.is_complete = np.zeros(len(self._all), bool)  # every mention around it has a label
        self._unused = 1 + len(self._all) + len(speakers := read_speakers(text.gold))
        if has_chains(text.gold):
            for entity, chain in enumerate(self._chains(text.gold, 0)):
                self.of_mentions[chain] = entity
            if has_all(text.gold, CHAINS):
                self._set_apart(np.flatnonzero(self.of_mentions == UNKNOWN))
            self.is_complete = self.of_mentions != UNKNOWN
        else:
            self._from_speakers(speakers)
            self._from_passages()

    def owner(self, mentions: Iterable[int]) -> int:
        """Whom most of them mean."""
        votes = Counter(self.of_mentions[list(mentions)].tolist())
        known = (entity for entity, _ in votes.most_common() if entity >= 0)
        return next(known, STRANGER if STRANGER in votes else UNKNOWN)

    def _at(self, places: Iterable[Offsets], shift: int = 0) -> Iterator[int]:
        reading = self._text.reading
        for start, end in places:
            head = find_head(reading, *reading.word_range(start + shift, end + shift))
            if head in self._with_head:
                yield self._with_head[head]

    def _chains(self, doc: Doc, shift: int) -> list[list[int]]:
        """Where two spans have one head, the shorter is the mention."""
        spans = [(m.offsets, n) for n, chain in enumerate(read_chains(doc)) for m in chain]
        spans.sort(key=lambda span: span[0][0] - span[0][1])
        number = {index: n for offsets, n in spans for index in self._at([offsets], shift)}
        chains = defaultdict(list)
        for index, n in number.items():
            chains[n].append(index)
        return list(chains.values())

    def _set_apart(self, mentions: Iterable[int]) -> None:
        for index in mentions:
            self.of_mentions[index] = self._unused = self._unused + 1

    def _from_speakers(self, speakers: list[SpeakerData]) -> None:
        """Names, sources and the speakers' listed mentions are known. The rest are not."""
        quotes, cast = read_quotes(self._text.gold), self._text.gold._.characters or []
        # PDNC's casts also hold stray names, with no gender and no speech, that repeat a member.
        speaking = {quote.speaker for quote in quotes}
        strays = {n for n, each in enumerate(cast) if "gender" in each and not each["gender"]}
        real = {n: each for n, each in enumerate(speakers) if n in speaking or n not in strays}
        narrating = {each["name"] for each in cast if each.get("narrator")}
        narrators = [n for n, each in real.items() if each.name in narrating]
        bearers = _Bearers({n: each for n, each in real.items() if each.named})
        for mention in self._all:
            if is_narrator(mention) and len(narrators) == 1:
                self.of_mentions[mention.index] = narrators[0]
            elif mention.form != "pronoun":
                self.of_mentions[mention.index] = bearers.of(mention)
        for entity, speaker in real.items():
            if speaker.kind != "other":
                self.of_mentions[list(self._at(speaker.mentions))] = entity
        for source, number in self._sources(quotes):
            if source and number is not None:
                self.of_mentions[source.index] = number
                if speakers[number].kind == "other":  # one label covers all documents
                    self.of_mentions[source.index] = UNKNOWN
                    self._set_apart([] if source.name else [source.index])

    def _sources(self, quotes: list[QuoteData]) -> Iterator[tuple[Mention | None, int | None]]:
        """Each with its speaker. Where no tag is labelled, the detector's say who "she" is."""
        mentions, firsts = self._text.mentions, [mention.first for mention in self._all]
        if any(quote.source for quote in quotes):
            for quote in quotes:
                yield source_mention(mentions.reading, quote, self._all, firsts), quote.speaker
            return
        speaker_at = {quote.start: quote.speaker for quote in quotes}
        for quote, source in zip(mentions.quotes, mentions.sources, strict=True):
            if source and not source.name:
                yield source, speaker_at.get(quote.start)

    def _from_passages(self) -> None:
        """A passage's chain is whoever its known mentions are, or bears its names in another."""
        passages = self._text.passages
        chains = [c for start, doc in passages for c in self._chains(doc, start)]
        owners = [self.owner(chain) for chain in chains]
        names = [Counter(filter(None, (self._all[n].name for n in chain))) for chain in chains]
        bearers: dict[Name, Counter[int]] = defaultdict(Counter)
        for owner, own in zip(owners, names, strict=True):
            for name, count in own.items() if owner >= 0 else ():
                bearers[name][owner] += count
        for chain, owner, own in zip(chains, owners, names, strict=True):
            if owner < 0:
                owner = self._unused = self._unused + 1
                votes = sum((bearers[name] for name in own if len(passages) > 1), Counter[int]())
                owner = max(votes, key=votes.__getitem__, default=owner)
                for name in own:
                    bearers[name][owner] += 1
            self.of_mentions[chain], self.is_complete[chain] = owner, True


class _Bearers:
    """Finds a named speaker by the words of a mention."""

    def __init__(self, speakers: dict[int, SpeakerData]) -> None:
        self._speakers, self._found = speakers, dict[tuple[str, bool], int]()
        self._by_name: dict[Name, set[int]] = defaultdict(set)
        self._words: dict[int, set[str]] = defaultdict(set)
        for number, speaker in speakers.items():
            for name in map(parse_name, (speaker.name, *speaker.aliases)):
                self._by_name[name].add(number)
                self._words[number] |= {*name.words, *acronyms(name)}

    def of(self, mention: Mention) -> int:
        if (key := (mention.text, bool(mention.name))) not in self._found:
            self._found[key] = self._find(mention)
        return self._found[key]

    def _find(self, mention: Mention) -> int:
        listed = self._by_name.get(parse_name(mention.text), set())
        if not mention.name:
            is_proper = mention.text.split()[-1][0].isupper()
            return min(listed) if is_proper and len(listed) == 1 else UNKNOWN
        unlisted = ((n, s) for n, s in self._speakers.items() if not s.aliases)
        listed = listed or {n for n, s in unlisted if same_name(s.name, mention.text, s.kind)}
        if len(listed) == 1:
            return min(listed)
        may_be_listed = any(words.issuperset(mention.name.words) for words in self._words.values())
        return UNKNOWN if listed or may_be_listed else STRANGER
