"""A few steps of every kind of training, from the corpora to a working pipeline."""

from itertools import islice

import pytest
import spacy

from spacy_quotes.corpora import gum, litbank, passages, pdnc, polnear
from spacy_quotes.corpora.gold import gold_doc, write_docs
from spacy_quotes.english.words import word_table
from spacy_quotes.layout import Layout
from spacy_quotes.results.labels import Label
from spacy_quotes.results.storage import read_chains, write_chains
from spacy_quotes.tagging.encoder import Encoder
from spacy_quotes.tagging.words import split_words
from spacy_quotes.weights import FOLDER_VARIABLE, SHIPPED, fingerprint


def test_training_makes_a_pipeline_that_runs(corpora, tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    from spacy_quotes.training.encoder.distil import distil_encoder
    from spacy_quotes.training.encoder.teacher import teach
    from spacy_quotes.training.encoder.train import train_encoder
    from spacy_quotes.training.stages import train_stages

    corpus, taught, models = (tmp_path / name for name in ("corpus", "taught", "models"))
    labelled = (doc for doc in polnear.read(corpora, "train") if doc._.speakers)
    write_docs(islice(labelled, 4), corpus / "polnear.spacy")
    write_docs(islice(litbank.read(corpora, "train"), 2), corpus / "litbank.spacy")
    write_docs(islice(gum.read(corpora, "train"), 2), corpus / "gum.spacy")
    write_docs(islice(pdnc.read(corpora, "train"), 2, 3), corpus / "pdnc.spacy")
    write_docs(islice(passages.read(corpora, False), 0, None, 150), corpus / passages.PASSAGES)
    write_docs(islice(passages.read(corpora, True), 2), corpus / passages.SCENES)
    models.mkdir()
    monkeypatch.setenv(FOLDER_VARIABLE, str(models))

    train_stages(corpus, models, epochs=2)
    assert {path.name for path in models.glob("*.onnx")} == {
        "identity.onnx",
        "resolver.onnx",
        "encoder.onnx",
        "dialogue.onnx",
    }
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes")
    text = 'Tom came in. "It is late," said Ann. She left.'
    assert nlp(text)._.quotes[0].speaker.name == "Ann"

    teach(corpus, taught, "en_core_web_sm")
    wide, again = tmp_path / "wide", tmp_path / "again"
    for folder in (wide, again):
        train_encoder(corpus, taught, folder, max_steps=2)
    encoders = [fingerprint(folder / "encoder.onnx") for folder in (wide, again, SHIPPED)]
    assert encoders[0] == encoders[1] != encoders[2]

    narrow = tmp_path / "narrow"
    distil_encoder(corpus, taught, wide, narrow, max_steps=2)
    assert (narrow / "encoder.onnx").stat().st_size < (wide / "encoder.onnx").stat().st_size - 1e6
    monkeypatch.setenv(FOLDER_VARIABLE, str(narrow))
    assert nlp.create_pipe("quote_tagger")(nlp.make_doc(text)).has_annotation("SENT_START")


@pytest.mark.usefixtures("corpora")  # it needs no corpus, but runs with the tests that have PyTorch
def test_a_restored_encoder_answers_as_the_exported_one():
    from spacy_quotes.training.encoder.batches import inputs
    from spacy_quotes.training.encoder.graph import restore
    from spacy_quotes.training.encoder.rows import Targets
    from spacy_quotes.training.encoder.train import SMALL
    from spacy_quotes.training.encoder.variation import Window

    words = split_words(Layout('"It is late," said Tavorel Umbix. She left.'))
    encoder = Encoder(SHIPPED / "encoder.onnx", SHIPPED / "vocab.txt")
    window = Window.cut(Targets.unlabelled(words), 0, len(words.forms))
    _, vectors = restore(SMALL.network(), SHIPPED / "encoder.onnx")(
        inputs(encoder.pieces, [window])
    )
    _, expected = encoder(words.forms, words.flags)
    assert abs(vectors.detach().numpy() - expected).mean() < 0.1 * abs(expected).mean()


@pytest.mark.usefixtures("corpora")
def test_a_passages_chain_joins_the_speaker_whom_its_text_labels():
    from spacy_quotes.training.encoder.chain_targets import add_passage
    from spacy_quotes.training.encoder.rows import COMPLETE, ENTITY, UNKNOWN, Targets

    targets = Targets.unlabelled(split_words(Layout("Rain. Ann saw Tom and she left")))
    targets.labels[ENTITY][6] = 7
    passage = gold_doc("Ann saw Tom and she left", id="a 6", genre="fiction", complete=[])
    ann = [Label(0, 3, "person name"), Label(16, 19, "person pronoun")]
    write_chains(passage, [ann, [Label(8, 11, "person name")]])
    add_passage(targets, passage, 6)
    assert targets.labels[ENTITY][2:7].tolist() == [7, UNKNOWN, 9, UNKNOWN, 7]
    assert (targets.labels[COMPLETE] == 1).tolist() == [False] * 2 + [True] * 6


@pytest.mark.parametrize("with_speakers", [False, True])
def test_the_labelled_passages_fit_their_texts(corpora, with_speakers):
    for doc in passages.read(corpora, with_speakers):
        text = doc.text
        pronouns = (m for chain in read_chains(doc) for m in chain if m.name == "person pronoun")
        assert all(text[m.start : m.end].lower() in word_table("pronouns") for m in pronouns)
