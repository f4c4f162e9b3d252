import pytest

from spacy_quotes.layout import Layout


def marked(text):
    return [text[each.start : each.end] for each in Layout(text).stretches]


@pytest.mark.parametrize(
    "opening, closing",
    ['""', "“”", "''", "‘’", '“"', '"”', "„“", "«»", "»«", ("« ", " »"), ("``", "''"), "`'"],
)
def test_styles(opening, closing):
    text = f"Ann said, {opening}It isn't far,{closing} and added, {opening}Come on.{closing}"
    assert marked(text) == ["It isn't far,", "Come on."]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("“He said ‘no’ to me,” I said.", ["He said ‘no’ to me,"]),
        ("“He said “no” to me,” I said.", ["He said “no” to me,"]),
        ("'She told me \"never\" twice,' I said.", ['She told me "never" twice,']),
        ("The girls' coats and the boys' boots lay there.", []),
        ("'Mind the horses' legs,' he said.", ["Mind the horses' legs,"]),
        ("In the '90s they gave 'em rock 'n' roll.", []),
        ('He is 6\'2" and she is 5\'11". "Tall," we said.', ["Tall,"]),
        ('"Bring a 12" pipe," he said.', ['Bring a 12" pipe,']),
        ('A 27" screen and a 32" one.', []),
        ('He said," It is late."', ["It is late."]),
        ('"It is late, "he said.', ["It is late,"]),
        ('"Wait--" "No."', ["Wait--", "No."]),
        ('a="" b=""', []),
        ("» One\n» Two", []),
        ("— Come in, she said.\n\n— Thank you.", ["Come in, she said.", "Thank you."]),
    ],
)
def test_pairs(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize("stray", ['"', "“", "”", "'", "«", "»"])
def test_a_stray_mark_does_not_reach_the_next_paragraph(stray):
    text = f'It rained {stray}all day.\n\nNobody came.\n\n"Good," said Ann.'
    assert marked(text)[-1] == "Good,"
    assert not any("Nobody" in each for each in marked(text))


@pytest.mark.parametrize("opening, closing", ['""', "''", "‘’", "«»"])
def test_a_quote_may_close_paragraphs_later_without_reopening(opening, closing):
    paragraphs = ["Dear Tom, I am well.", "The boys' hens are not.", "Write soon."]
    text = "She read: " + opening + "\n\n".join(paragraphs) + closing + " She folded it."
    assert marked(text) == paragraphs
