import pytest

from spacy_quotes.detection.sentences import Sentences
from spacy_quotes.tagging.tagger import read


@pytest.mark.parametrize(
    "text, count",
    [
        ('"Why?" Tom asked.', 0),
        ('"It is dry." Tom left.', 1),
        ('Tom left. "It is dry," Ann said.', 1),
        ("Dry wells\n\nTom left. Ann stayed.", 2),
    ],
)
def test_breaks(text, count):
    reading = read(text)
    last = len(reading.words.forms) - 1
    assert Sentences(reading).breaks(0, last) == count
    assert Sentences(reading).breaks(last, 0) == 0
