"""The arrays that the dialogue network reads."""

import numpy as np
import pytest
import spacy

from spacy_quotes.attribution.dialogue.habits import _Profile
from spacy_quotes.attribution.dialogue.script import Script
from spacy_quotes.attribution.dialogue.slots import AFTER, BEFORE, INSIDE, SOURCE
from spacy_quotes.candidates.finder import FOUND_CANDIDATES


def test_slots_hold_the_nearest_mentions_first():
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes")
    doc = nlp('Omar met Vera. "Where is Theo?" Nadia asked. Ida called Hugo.')
    script = Script(FOUND_CANDIDATES.get(doc, "test"))
    texts = [
        [script.references.mentions[n].text for n in script.slots[0, part] if n >= 0]
        for part in (SOURCE, INSIDE, BEFORE, AFTER)
    ]
    assert texts == [["Nadia"], ["Theo"], ["Vera", "Omar"], ["Ida", "Hugo"]]


def test_habits_point_to_whoever_uses_a_word_elsewhere():
    bags = [["papa"], ["sir"], [], ["papa"]]
    profile = _Profile(bags, np.array([0, 1, 1, -1]), smoothing=8)
    own, _, empty, untagged = profile.scores(slice(0, 4), np.array([0, 1, 7]))
    assert untagged[0] > 0 > untagged[1]
    assert own[0] == pytest.approx(0)  # its only evidence is the quote itself
    assert untagged[2] == 0 and not empty.any()
