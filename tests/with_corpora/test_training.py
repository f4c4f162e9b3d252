"""A few steps of every kind of training, from the corpora to a working pipeline."""

from itertools import islice

import pytest
import spacy

from spacy_quotes.corpora import gum, litbank, pdnc, polnear
from spacy_quotes.corpora.gold import write_docs
from spacy_quotes.weights import FOLDER_VARIABLE, SHIPPED, fingerprint


def test_training_makes_a_pipeline_that_runs(corpora, tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    from spacy_quotes.training.dialogue.train import train_dialogue
    from spacy_quotes.training.encoder.teacher import teach
    from spacy_quotes.training.encoder.train import train_encoder
    from spacy_quotes.training.ranking.train import train_ranking

    corpus, taught, models = (tmp_path / name for name in ("corpus", "taught", "models"))
    labelled = (doc for doc in polnear.read(corpora, "train") if doc._.speakers)
    write_docs(islice(labelled, 4), corpus / "polnear.spacy")
    write_docs(islice(litbank.read(corpora, "train"), 2), corpus / "litbank.spacy")
    write_docs(islice(gum.read(corpora, "train"), 2), corpus / "gum.spacy")
    write_docs(islice(pdnc.read(corpora, "train"), 2, 3), corpus / "pdnc.spacy")
    models.mkdir()
    monkeypatch.setenv(FOLDER_VARIABLE, str(models))

    train_ranking(corpus, models, epochs=2)
    train_dialogue(corpus, models, epochs=2)
    assert {path.name for path in models.glob("*.onnx")} == {
        "antecedents.onnx",
        "strays.onnx",
        "dialogue.onnx",
    }
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes")
    text = 'Tom came in. "It is late," said Ann. She left.'
    assert nlp(text)._.quotes[0].speaker.name == "Ann"

    teach(corpus, taught, "en_core_web_sm")
    for folder in (models, tmp_path / "again"):
        train_encoder(corpus, taught, folder, max_steps=4)
    encoders = [
        fingerprint(folder / "encoder.onnx") for folder in (models, tmp_path / "again", SHIPPED)
    ]
    assert encoders[0] == encoders[1] != encoders[2]
    assert nlp.create_pipe("quote_tagger")(nlp.make_doc(text)).has_annotation("SENT_START")
