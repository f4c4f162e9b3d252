"""The dialogue method, and the arrays that its network reads."""

import numpy as np
import pytest
import spacy

from spacy_quotes.attribution.dialogue.conversation import Conversation
from spacy_quotes.attribution.dialogue.habits import _Profile
from spacy_quotes.attribution.dialogue.method import DialogueMethod
from spacy_quotes.attribution.dialogue.slots import AFTER, BEFORE, INSIDE, SOURCE
from spacy_quotes.candidates.finder import FOUND_CANDIDATES


def test_slots_hold_the_nearest_mentions_first():
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes")
    doc = nlp('Omar met Vera. "Where is Theo?" Nadia asked. Ida called Hugo.')
    conversation = Conversation(FOUND_CANDIDATES.get(doc, "test"))
    texts = [
        [conversation.references.mentions[n].text for n in conversation.slots[0, part] if n >= 0]
        for part in (SOURCE, INSIDE, BEFORE, AFTER)
    ]
    assert texts == [["Nadia"], ["Theo"], ["Vera", "Omar"], ["Ida", "Hugo"]]


TALK = "“Are they fed?” asked Tobias.\n\n“Yes,” said Wren.\n\n“And the grey?”\n\n“Not yet.”"


def choices(nlp, text, characters=None, corrections=None):
    """Those of the method itself, before the cast and the corrections have their last word."""
    doc = nlp.make_doc(text)
    doc._.characters, doc._.corrections = characters, corrections
    return DialogueMethod().choose(FOUND_CANDIDATES.get(nlp(doc), "test"))


def first_mention(entity):
    return entity and entity.mentions[0].text


def test_each_turn_is_addressed_to_the_other(nlp):
    assert [quote.addressee.name for quote in nlp(TALK)._.quotes] == ["Wren", "Tobias"] * 2


def test_a_quote_in_the_news_has_no_addressee(nlp):
    text = 'Helen Voss said that the mill would close. Peter Lund said that he knew. "No," he said.'
    assert [quote.addressee for quote in nlp(text)._.quotes] == [None] * 3


def test_rivals_share_the_rest_of_the_chance(nlp):
    choice = choices(nlp, TALK)[2]
    [(rival, chance)] = choice.rivals
    assert first_mention(rival) == "Wren" and 0 < chance <= 1 - choice.confidence


def test_a_pinned_speaker_steers_the_neighbours(nlp):
    text = "Tobias and Wren sat down.\n\n“Are they fed?”\n\n“Yes.”\n\n“And the grey?”\n\n“Not yet.”"
    for one, other in (("Tobias", "Wren"), ("Wren", "Tobias")):
        made = choices(nlp, text, corrections=[{"text": "Yes.", "speaker": other}])
        assert [first_mention(choice.entity) for choice in made] == [one, other] * 2


def test_a_banned_name_leaves_its_chance_to_the_others(nlp):
    text = "Bramble barked, and Wren looked up. “It is late.”"
    [free], [choice] = choices(nlp, text), choices(nlp, text, [{"name": "Bramble", "banned": True}])
    assert first_mention(choice.entity) == "Wren" and free.rivals and not choice.rivals
    assert choice.confidence > free.confidence


def test_a_closed_cast_does_not_take_the_words_of_others(nlp):
    doc = nlp.make_doc('Helen Voss came. Peter Lund said no. "It is too dear," he said.')
    doc._.characters = {"characters": [{"name": "Helen Voss"}], "closed": True}
    assert not any(quote.speaker for quote in nlp(doc)._.quotes)


def test_habits_point_to_whoever_uses_a_word_elsewhere():
    bags = [["papa", "papa"], ["sir"], [], ["papa"]]
    profile = _Profile(bags, np.array([0, 1, 1, -1]))
    own, _, empty, untagged = profile.scores(slice(0, 4), np.array([0, 1, 7]), smoothing=8)
    assert untagged[0] > 0 > untagged[1]
    assert own[0] == pytest.approx(0)  # its only evidence is the quote itself
    assert untagged[2] == 0 and not empty.any()
