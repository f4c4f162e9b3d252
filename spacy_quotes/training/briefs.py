"""Made-up briefs, for patterns that are common in the press and rare in the corpora.

They are a quote with no tag, a person known by a new description, a source who is never named, and
a cry from no one known.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from spacy.tokens import Doc

from ..corpora.gold import ATTRIBUTIONS, gold_doc
from ..results.storage import QuoteData, SpeakerData, write_quotes
from .word_lists import census_names

_COUNT = 350
_PRONOUNS = {"male": ("he", "him", "his"), "female": ("she", "her", "her")}
_SUBJECT, _COMPANION, _UNNAMED = 0, 1, 3


def briefs(seed: int = 0) -> Iterator[Doc]:
    rng = random.Random(seed)
    for number in range(_COUNT):
        brief = _Brief(rng)
        rng.choice(_PLOTS)(brief)
        yield brief.doc(f"brief-{number}")


@cache
def _parts() -> dict[str, list[str]]:
    sections = re.findall(
        r"^\[(.+)\]\n((?:.+\n)+)", Path(__file__).with_suffix(".txt").read_text("utf8"), re.M
    )
    return {name: lines.splitlines() for name, lines in sections}


@cache
def _names(kind: str) -> list[str]:
    return list(census_names(kind))[:1000]


class _Brief:
    def __init__(self, rng: random.Random) -> None:
        self.rng, self.text, self.genre = rng, "", "news"
        self.quotes: list[QuoteData] = []
        genders = rng.choices(list(_PRONOUNS), k=3)
        self.names = [
            f"{rng.choice(_names(f'first:{g}'))} {rng.choice(_names('last'))}".title()
            for g in genders
        ]
        self.role = rng.choice(self.part("companions").split())
        he, him, his = _PRONOUNS[genders[0]]
        self.fields = dict(
            zip("ABC", self.names, strict=True), he=he, him=him, his=his, His=his.title()
        )
        self.fields.update(role=self.role, Title=rng.choice(self.part("titles").split(", ")))

    def part(self, name: str) -> str:
        return self.rng.choice(_parts()[name])

    def narrate(self, sentence: str, gap: str = " ") -> None:
        self.text += gap * bool(self.text) + sentence.format(**self.fields)

    def lead(self) -> str:
        """Starts the story, and returns a description of its subject that it has not used."""
        descriptions, sentence = self.part("leads").split(": ")
        self.narrate(sentence)
        age = f"{self.rng.randint(17, 70)}-year-old " * (self.rng.random() < 0.35)
        return f"the {age}{self.rng.choice(descriptions.split(', '))}"

    def say(self, words: str, speaker: int | None, source: str = "", gap: str = "") -> None:
        self.text += (gap or self.rng.choice([" ", "\n\n"])) * bool(self.text)
        words += "," if source else "." * words[-1].isalpha()
        start = len(self.text) + 1
        quote = QuoteData("direct", [(start, start + len(words))], speaker=speaker)
        self.text += f'"{words}"'
        if source:
            self.text += f" {source} said."
            quote.sources = [(len(self.text) - len(source) - 6, len(self.text) - 6)]
        self.quotes.append(quote)

    def doc(self, id: str) -> Doc:
        doc = gold_doc(self.text, id=id, genre=self.genre, complete=[ATTRIBUTIONS])
        write_quotes(
            doc, self.quotes, [*map(SpeakerData, self.names), SpeakerData(self.role, named=False)]
        )
        return doc


def _described(brief: _Brief) -> None:
    description = brief.lead()
    brief.narrate(brief.part("beside"))
    if brief.rng.random() < 0.7:
        brief.say(brief.part("own words"), _SUBJECT, description)
    else:
        brief.say(brief.part("words about"), _COMPANION, f"the {brief.role}")


def _unnamed(brief: _Brief) -> None:
    brief.lead()
    if brief.rng.random() < 0.5:
        brief.say(brief.part("own words"), _SUBJECT, brief.names[0].split()[1])
    owner = brief.rng.choice(
        [brief.fields["his"], "a", *(f"{name}'s" for name in brief.names[::2])]
    )
    brief.say(brief.part("words about"), _UNNAMED, f"{owner} {brief.role}".replace("a a", "an a"))


def _untagged(brief: _Brief) -> None:
    brief.lead()
    gap = brief.rng.choice([" ", " ", "\n\n"])
    brief.say(brief.part("own words"), _SUBJECT, gap=gap)
    brief.narrate(brief.part("beside"), gap)


def _following_on(brief: _Brief) -> None:
    brief.lead()
    speaker = brief.rng.choice([_SUBJECT, _COMPANION])
    kind = "own words" if speaker == _SUBJECT else "words about"
    source = brief.names[0].split()[1] if speaker == _SUBJECT else f"{brief.role} {brief.names[1]}"
    brief.say(brief.part(kind), speaker, source, gap="\n\n")
    for _ in range(brief.rng.randint(1, 2)):
        brief.say(brief.part(kind), speaker, gap="\n\n")
    brief.narrate(brief.part("later"), "\n\n")


def _unknown(brief: _Brief) -> None:
    brief.genre = "fiction"
    brief.say(brief.part("cries"), None)
    brief.narrate(brief.part("unknown"), brief.rng.choice([" ", "\n\n"]))
    brief.narrate(brief.part("bystander"))


_PLOTS = (_described, _described, _unnamed, _untagged, _following_on, _following_on, _unknown)
