"""In these texts, {braces} mark a quote's pieces, and <angles> its source."""

import re

import pytest
import spacy


@pytest.fixture(scope="module")
def detector():
    nlp = spacy.blank("en")
    nlp.add_pipe("quote_tagger")
    nlp.add_pipe("quote_detector")
    return nlp


def plain(markup):
    return re.sub(r"[{}<>]", "", markup)


@pytest.mark.parametrize(
    "type_, markup",
    [
        ("direct", '"{The well is dry,}" <Nadia> said.'),
        ("direct", '"{The well is dry,}" said <the old farmer>.'),
        ("direct", '<She> said,"{It is dry.}"'),
        ("direct", '"{If it rains,}" <he> said, "{we stay.}"'),
        ("direct", '"{It is dry,}" <he> said. "{We must dig.}"'),
        ("direct", "“{He shouted ‘Run!’ and we ran,}” <Nadia> told the court."),
        ("direct", "<Omar Reyes> said: “{We lost the crop.}\n\n“{We will plant again.}”"),
        ("direct", '<The minister> wrote:\n\n"{I have decided to resign.}"'),
        ("direct", '"{We lost the whole crop,} said <Omar Reyes>.'),
        ("direct", "— {We must dig,} said <Nadia>."),
        ("direct", '"{She was the best of us.}" — <Omar Reyes>, farmer'),
        ("direct", '"{Not likely,}" snorted <Aunt Vera>.'),
        ("direct", "— {Out} — said <Nadia> — {and stay out.}"),
        ("direct", "‘{50 years is a long time,}’ said <Nadia>."),
        ("direct", "'{He shouted, 'Run!' and we ran,}' said <Nadia>."),
        ("indirect", "<The minister> said {that the dam would open in May}."),
        ("indirect", "{The dam will open in May}, according to <the ministry>."),
        ("mixed", '<Reyes> said {the plan was "a waste of good concrete."}'),
    ],
)
def test_one_quote(detector, type_, markup):
    text = plain(markup)
    (quote,) = detector(text)._.quotes
    assert quote.type == type_
    assert [text[start:end] for start, end in quote.offsets] == re.findall(r"{(.*?)}", markup)
    assert quote.source.text == re.search(r"<(.*?)>", markup)[1]


@pytest.mark.parametrize(
    "text",
    [
        'Her new film, "The Long Harvest," opens on Friday.',
        'The so-called "smart" meters broke within a week.',
        'Walter "Spanner" Dunne retired in March.',
        "The minister believes that the dam will hold.",
        'Her films include "Drift," "Ember," and "Salt."',
        "Reyes wants to sell the farm.",
        "The plan has three parts:\n— Raise the wall.\n— Drain the field.\n— Move the road.",
    ],
)
def test_not_speech(detector, text):
    assert detector(text)._.quotes == ()


def test_neighbours_keep_their_own_tags(detector):
    doc = detector('Nadia called, "Is it dry?" "As a bone," Omar answered.')
    assert [(q.text, q.source.text) for q in doc._.quotes] == [
        ("Is it dry?", "Nadia"),
        ("As a bone,", "Omar"),
    ]


def test_transcript(detector):
    doc = detector("NADIA REYES: Is it dry?\nOMAR KHAN: As a bone.\nREYES: Then we dig.")
    assert [(q.type, q.text, q.source.text) for q in doc._.quotes] == [
        ("direct", "Is it dry?", "NADIA REYES"),
        ("direct", "As a bone.", "OMAR KHAN"),
        ("direct", "Then we dig.", "REYES"),
    ]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("— Coming?\n\n— No\n\n— I am tired, Tom says.", ["Coming?", "No", "I am tired,"]),
        ('"I was only—\n\n"Stop," Mara says.', ["I was only—", "Stop,"]),
        ('"Ready?" Mara asks. Theo shakes his head, "Not yet."', ["Ready?", "Not yet."]),
        ("Q: Why now?\nA: Because we must.", ["Why now?", "Because we must."]),
        ("Q: Why?\nA: To play.\nAnd win.\nQ: Well?", ["Why?", "To play. And win.", "Well?"]),
        (
            'JO DOE, HOST: Hi.\nREED (CEO): "Jaws" won.\n[00:01] DOE:\nDOE: Oh.',
            ["Hi.", '"Jaws" won.', "Oh."],
        ),
        ("The report found:\n- Sales fell, the firm said.\n- Costs rose.", ["Sales fell"]),
    ],
)
def test_turns_stay_apart(detector, text, expected):
    assert [quote.text for quote in detector(text)._.quotes] == expected
