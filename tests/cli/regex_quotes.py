"""A component that finds `"...," said Name`. Some words in a text make it misbehave."""

import os
import re
import signal
import time
from pathlib import Path

from spacy.language import Language

from spacy_quotes.results.storage import QuoteData, SpeakerData, write_quotes


@Language.factory("regex_quotes")
def make(nlp, name):
    with Path("loads").open("a") as loads:
        print(os.getpid(), file=loads)
    return find


def find(doc):
    misbehave(doc.text)
    cast = {alias: e["name"] for e in doc._.characters or [] for alias in e.get("aliases", [])}
    found = list(re.finditer(r'["“](.+?)["”] (said) (\w+)', doc.text))
    quotes = [
        QuoteData("direct", [each.span(1)], [each.span(2)], [each.span(3)], n, 0.9, "tag")
        for n, each in enumerate(found)
    ]
    write_quotes(doc, quotes, [SpeakerData(cast.get(each[3], each[3])) for each in found])
    return doc


def misbehave(text):
    if "RAISE" in text:
        raise RuntimeError("oops")
    if "DIE" in text and not Path("died").exists():
        if "ONCE" in text:
            Path("died").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    if "WAIT" in text:
        Path("waiting").touch()
        deadline = time.monotonic() + 120
        while not Path("go").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
