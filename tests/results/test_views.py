import spacy

from spacy_quotes.results.storage import QuoteData, SpeakerData, write_quotes

BLANK = spacy.blank("en")


def quote(words, name):
    doc = BLANK(f'"{words}," said {name}.')
    write_quotes(doc, [QuoteData("direct", [(1, 5)], speaker=0)], [SpeakerData(name)])
    return doc._.quotes[0]


def test_quotes_at_the_same_offsets_differ_by_their_words_and_speakers():
    assert quote("Yes", "Ann") == quote("Yes", "Ann")
    assert len({quote("Yes", "Ann"), quote("Nay", "Ann"), quote("Yes", "Bob")}) == 3
