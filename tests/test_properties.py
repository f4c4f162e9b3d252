"""What holds for any text."""

import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_quotes.layout import Layout
from spacy_quotes.results.record import to_record

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
BITS = [
    *'""“”\'‘’«»`—-,.?:()_* \n',
    *[
        "\n\n",
        "\r\n",
        "``",
        "''",
        " said ",
        " she ",
        " they ",
        " I ",
        "Ann",
        " Mr. Bo",
        "6'2",
        "é\u0301",
    ],
    *[" It is late", " the firm ", " that ", "ANN: ", " who ", "\ufeff", "\u200b", " Jr."],
]
texts = st.one_of(st.text(), st.lists(st.sampled_from(BITS), max_size=60).map("".join))
SAMPLES = sorted((Path(__file__).parent.parent / "assets/samples").iterdir())


@seeded
@given(texts)
def test_any_text_gives_a_valid_record(nlp, text):
    record = to_record(nlp(text))
    pieces = sorted(span for quote in record["quotes"] for span in quote["spans"])
    assert all(0 <= start < end <= len(text) for start, end in pieces)
    assert all(a[1] <= b[0] for a, b in zip(pieces, pieces[1:], strict=False))
    for quote in record["quotes"]:
        assert quote["text"] == " ".join(text[start:end] for start, end in quote["spans"])
        for part in filter(None, (quote["cue"], quote["source"])):
            assert part["text"] == text[part["start"] : part["end"]] != ""
        assert 0 <= quote["confidence"] <= 1 and quote["evidence"]
        if quote["speaker"]:
            assert (
                record["speakers"][quote["speaker"]["id"]]["name"] == quote["speaker"]["name"] != ""
            )
        else:
            assert quote["confidence"] == 0


@settings(seeded, max_examples=500)
@given(texts)
def test_stretches_are_ordered_and_stay_in_their_paragraphs(text):
    layout, position = Layout(text), 0
    for stretch in layout.stretches:
        start, end = layout.paragraphs[layout.paragraph_at(stretch.start)]
        assert (
            max(start, position)
            <= stretch.before
            <= stretch.start
            < stretch.end
            <= stretch.after
            <= end
        )
        position = stretch.after


def who_said_what(doc):
    return [(re.findall(r"\w+", q.text), q.speaker.name, q.confidence) for q in doc._.quotes]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’", ("« ", " »"), ("``", "''")])
@pytest.mark.parametrize("width, line_end", [(999, "\n"), (999, "\r\n"), (70, "\r\n")])
def test_style_does_not_change_who_said_what(nlp, sample, marks, width, line_end):
    text = restyled = sample.read_text("utf8")
    for each in reversed(Layout(text).stretches):
        inside = (
            marks[0].replace(" ", "\xa0")
            + text[each.start : each.end]
            + marks[1].replace(" ", "\xa0")
        )
        restyled = restyled[: each.before] + inside + restyled[each.after :]
    restyled = "\n\n".join(textwrap.fill(each, width) for each in restyled.split("\n\n"))
    assert who_said_what(nlp(restyled.replace("\n", line_end))) == who_said_what(nlp(text))
