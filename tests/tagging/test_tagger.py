import itertools

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from spacy_quotes.layout import Layout
from spacy_quotes.tagging.decoding import decode_spans
from spacy_quotes.tagging.words import WINDOW_PIECES, Pieces, split_words, windows
from spacy_quotes.weights import model_path

LABELS = ("O", "B-a", "I-a", "B-b", "I-b")


@pytest.mark.parametrize("seed", range(20))
def test_decoding_finds_the_best_valid_path(seed):
    scores = np.random.default_rng(seed).normal(size=(5, len(LABELS)))

    def is_valid(path):
        pairs = itertools.pairwise((0, *path))
        return all(LABELS[b][0] != "I" or LABELS[a][2:] == LABELS[b][2:] for a, b in pairs)

    paths = filter(is_valid, itertools.product(range(len(LABELS)), repeat=len(scores)))
    best = max(paths, key=lambda path: scores[range(len(scores)), path].sum())
    found = ["O"] * len(scores)
    for first, stop, label in decode_spans(scores, LABELS, np.array([0])):
        found[first:stop] = [f"B-{label}"] + [f"I-{label}"] * (stop - first - 1)
    assert found == [LABELS[n] for n in best]


def test_the_encoder_sees_the_same_words_in_any_style():
    styles = [
        '"It\'s late--go," he said.',
        "« It’s late—go, » he\r\nsaid.",
        "‘It’s _late_—go,’ he said.",
    ]
    seen = [split_words(Layout(text)) for text in styles]
    assert len({(tuple(words.forms), tuple(words.flags)) for words in seen}) == 1


@pytest.mark.parametrize("text", ["One short line.\n" * 300, "antidisestablishment " * 900])
def test_windows_cover_every_word_and_fit(text):
    words, pieces = split_words(Layout(text)), Pieces(model_path("vocab.txt"))
    cuts = list(windows(words, pieces))
    assert [n for start, end in cuts for n in range(start, end)] == list(range(len(words.forms)))
    assert all(
        sum(len(pieces.of_word(w)) for w in words.forms[a:b]) <= WINDOW_PIECES for a, b in cuts
    )


def test_sentences_are_set_only_where_there_are_none():
    nlp = spacy.blank("en")
    nlp.add_pipe("quote_tagger")
    doc = nlp("Mr. Abara left early. The others stayed.")
    assert [s.text for s in doc.sents] == ["Mr. Abara left early.", "The others stayed."]
    own = Doc(nlp.vocab, ["He", "left", ".", "We", "stayed"], sent_starts=[1, 1, -1, -1, -1])
    assert [len(s) for s in nlp(own).sents] == [1, 4]
