"""Which of a person's names is shown, once they are known to be one person's."""

import pytest

from spacy_quotes.coref.names.shown import shown_name
from spacy_quotes.detection.detector import detect
from spacy_quotes.mentions.detector import given_mentions
from spacy_quotes.results.labels import Label
from spacy_quotes.tagging.tagger import read

NARRATED, SPOKEN = "Then {} left.\n\n", "“I saw {} today,” she said.\n\n"


def shown(*uses):
    text, labels = "", []
    for sentence, name in uses:
        start = len(text) + sentence.index("{")
        labels.append(Label(start, start + len(name), "person name"))
        text += sentence.format(name)
    reading = read(text)
    mentions = given_mentions(reading, detect(reading), [], labels)
    return shown_name(reading, mentions.all, lambda name: False)


@pytest.mark.parametrize("sentence, name", [(NARRATED, "Ann Reed"), (SPOKEN, "Ann")])
def test_in_a_long_text_a_rare_name_must_be_narrated(sentence, name):
    assert shown(*[(sentence, "Ann Reed")] * 2, *[(NARRATED, "Ann")] * 40) == name


def test_a_rare_name_does_not_replace_the_usual_surname():
    uses = [(NARRATED, "Holt Reed")] * 2 + [(NARRATED, "Colonel Holt")] * 30
    assert shown(*uses) == "Colonel Holt"


@pytest.mark.parametrize(
    "names, name",
    [
        (["Poor Holt", "Mrs. Holt", "Mrs. Holt"], "Mrs. Holt"),
        (["MP Okoro", "Tunde Okoro"], "Tunde Okoro"),
        (["MP Okoro", "Okoro", "Okoro"], "Okoro"),
        (["DCP Okoro", "Tunde Okoro"], "Tunde Okoro"),
        (["AJ Okoro", "Okoro", "Okoro"], "AJ Okoro"),
        (["Daan van der Meer", "Van der Meer", "Van der Meer"], "Daan van der Meer"),
        (["Mansour al-Haddari", "al-Haddari"], "Mansour al-Haddari"),
    ],
)
def test_neither_a_title_nor_a_particle_is_a_given_name(names, name):
    assert shown(*((NARRATED, each) for each in names)) == name


@pytest.mark.parametrize("text, name", [("sea_fox", "sea_fox"), ("Ann _Reed", "Ann Reed")])
def test_a_handle_keeps_its_underscore_and_emphasis_does_not(text, name):
    assert shown((NARRATED, text)) == name
