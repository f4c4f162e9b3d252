import pytest

from spacy_quotes.layout import Layout


def stretches(text):
    return [text[each.start : each.end] for each in Layout(text).stretches]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("She wrote:\n\n> We left.\n>\n> It rained.\n\nNo one came.", ["We left.", "It rained."]),
        ("She wrote:\r\n> We left\r\n> at noon.\r\nNo one came.", ["We left", "at noon."]),
        ('> We saw "Drift" twice.\n> — Ada Ash', ['We saw "Drift" twice.']),
        ('> "We left," she said.', ["We left,"]),
        (
            "It reads:\n\n\tAll fees are waived.\n\n\tNo more.\n\nOdd.",
            ["All fees are waived.", "No more."],
        ),
        ("Rain.\n\nWhat a night\n\n— Ada Ash (@ada) May 1, 2025", ["What a night"]),
        ("What a night!— Ada Ash (@ada) May 1, 2025", ["What a night!"]),
        ("CHAPTER II\n\nGO home,” said Ada. “Now.”", ["GO home,", "Now."]),
        ("3\n\nGo home,” Ada said. “Now.”", ["Go home,", "Now."]),
        ('Chapter 3\n\nGo home," Ada said.', ["Go home,"]),
        ('Notes\n\nAda said," Go home."', ["Go home."]),
        ("『Stay,』 said Ada.", ["Stay,"]),
    ],
)
def test_set_off_speech(text, expected):
    assert stretches(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "    She had one thought:\n\n    Every paragraph here is indented.",
        "Bring these:\n\n    - a lamp.\n    - a rope.",
        "Then run:\n\n    pip install widgets",
        "It is true that 3 > 2.",
        "The day was long.\n\nIt was the boys,’ not ours.",
    ],
)
def test_no_speech(text):
    assert stretches(text) == []


def test_each_line_of_a_chat_is_a_paragraph():
    assert len(Layout("wren: up?\n[10:02] kit9: yes\n<wren> good").paragraphs) == 3
