import os
import re
import sys
from itertools import accumulate

import pytest
import spacy

from spacy_quotes.english.words import word_table
from spacy_quotes.mentions.detector import given_mentions
from spacy_quotes.results.cast import parse_cast
from spacy_quotes.results.labels import Label
from spacy_quotes.results.storage import QuoteData
from spacy_quotes.tagging.tagger import read

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MARK = re.compile(r"\[([^\[\]]+?):(\d+)([a-z ]*)\]")
ROLES = ("object", "oblique", "possessor", "appositive")


class Marked:
    """A text whose mentions are written `[words:CHAIN traits]`, so that no test needs the tagger
    to be right.

    A mention is a singular person and a subject, unless its traits say organization, other, plural,
    vocative or one of ROLES. With `source` it is the source of its paragraph's quotes, and with
    `owned` it begins at the mention before it.
    """

    def __init__(self, markup, cast=None):
        self.text = MARK.sub(r"\1", markup)
        reading = read(self.text)
        forms = reading.words.forms
        ends = [f in ".?" and forms[n - 1] not in ("Mr", "Mrs", "Dr") for n, f in enumerate(forms)]
        reading.sentences = list(accumulate([0, *ends[:-1]]))
        reading.roles = ["none"] * len(forms)
        labels, sources, chains, removed = [], {}, {}, 0
        for mark in MARK.finditer(markup):
            words, traits = mark[1], mark[3].split()
            end = mark.start() - removed + len(words)
            start = labels[-1].start if "owned" in traits else end - len(words)
            removed += len(mark[0]) - len(words)
            head = reading.word_range(start, end)[1] - 1
            reading.roles[head] = next((role for role in ROLES if role in traits), "subject")
            for trait in ("plural", "vocative"):
                reading.chances[trait][head] = trait in traits
            kind = next((kind for kind in ("organization", "other") if kind in traits), "person")
            form = "name" if words.split()[-1][0].isupper() else "description"
            form = "pronoun" if words.lower() in word_table("pronouns") else form
            labels.append(Label(start, end, f"{kind} {form}"))
            chains.setdefault(mark[2], []).append(labels[-1])
            if "source" in traits:
                sources[reading.paragraphs[head]] = [(start, end)]
        layout = reading.layout
        quotes = [
            QuoteData(
                "direct", [(s.start, s.end)], [], sources.get(layout.paragraph_at(s.start), [])
            )
            for s in layout.stretches
        ]
        self.mentions = given_mentions(reading, quotes, parse_cast(cast), labels)
        self.expected = self._words(chains.values())

    def resolved(self, resolver):
        return self._words(resolver.resolve(self.mentions))

    def _words(self, chains):
        return sorted(sorted((m.start, self.text[m.start : m.end]) for m in c) for c in chains)


@pytest.fixture(scope="session")
def marked():
    return Marked


@pytest.fixture(scope="session")
def count_calls():
    """A measure of work that does not depend on the machine."""

    def count(function, *arguments):
        calls = 0

        def note(*_):
            nonlocal calls
            calls += 1

        sys.setprofile(note)
        try:
            function(*arguments)
        finally:
            sys.setprofile(None)
        return calls

    return count


@pytest.fixture(scope="session")
def nlp():
    """The default pipeline."""
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes")
    return nlp


@pytest.fixture
def result():
    """A record from inline markup.

    `{Ann|Yes.}` is a direct quote by Ann, and `{Ann 0.6, Tom 0.3|Yes.}` gives its candidates.
    `{+|...}` is another piece of the last quote, `{~Ann|...}` is indirect, and `[she]` is the last
    quote's source. Keywords give a speaker's other fields, by the first word of the name.
    """

    def result(marked, id="a1", meta=None, **details):
        text, quotes, speakers = "", [], {}

        def speaker(name):
            fields = {"id": len(speakers), "name": name, "named": name[0].isupper()}
            fields |= {"kind": "person", "aliases": [], "mentions": [[0, 1]]}
            fields |= dict.fromkeys(["description", "organization", "pronouns"])
            return speakers.setdefault(name, fields | details.get(name.split()[0].rstrip("."), {}))

        for plain, who, said, source in re.findall(
            r"([^{\[]+)|\{(.*?)\|(.*?)\}|\[(.*?)\]", marked, re.S
        ):
            span = [len(text), len(text := text + plain + said + source)]
            if source:
                quotes[-1]["source"] = {"text": source, "start": span[0], "end": span[1]}
                speakers[quotes[-1]["speaker"]["name"]]["mentions"].append(span)
            elif who == "+":
                quotes[-1]["spans"].append(span)
                quotes[-1]["text"] += f" {said}"
            elif who:
                listed = [
                    re.fullmatch(r"~?(.*?)(?: (0\.\d+))?", e).groups() for e in who.split(", ")
                ]
                candidates = [
                    {"id": speaker(name)["id"], "name": name, "confidence": float(chance or 0.9)}
                    for name, chance in listed
                ]
                first = speakers[listed[0][0]]
                quotes.append(
                    {"type": "indirect" if who[0] == "~" else "direct", "text": said}
                    | {"spans": [span], "cue": None, "source": None}
                    | {"speaker": {key: first[key] for key in ("id", "name", "named")}}
                    | {"confidence": candidates[0]["confidence"], "evidence": "context"}
                    | {"candidates": candidates, "addressee": None}
                )
        speaking = {quote["speaker"]["name"] for quote in quotes}
        return {
            **{"format": 1, "id": id, "meta": meta or {}, "quotes": quotes},
            "speakers": [each for name, each in speakers.items() if name in speaking],
            "others": [each for name, each in speakers.items() if name not in speaking],
            "text": text,
        }

    return result
