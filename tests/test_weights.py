import shutil

import numpy as np
import pytest
import spacy

from spacy_quotes.features import arrays, stack
from spacy_quotes.weights import DIALOGUE, FOLDER_VARIABLE, IDENTITY, SHIPPED, Models

TEXT = 'Ann Holt came in. "Yes," she said.'


def pipeline(folder, name="quotes", **config):
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"models": str(folder), **config})
    return nlp


def test_a_model_refuses_another_encoder(tmp_path, monkeypatch):
    shutil.copyfile(SHIPPED / IDENTITY, tmp_path / "encoder.onnx")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(ValueError, match="trained on another encoder"):
        Models().network(DIALOGUE)


def test_a_model_refuses_other_features():
    with pytest.raises(ValueError, match="reads other features"):
        Models().network(IDENTITY)({"pairs": stack(unheard_of=np.zeros(1))})


def test_a_missing_folder_is_named(tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError, match="`models` names .*gone, which is not a folder"):
        pipeline(tmp_path / "gone")(TEXT)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "lost"))
    with pytest.raises(FileNotFoundError, match="MODELS names .*lost, which is not a folder"):
        Models().network(DIALOGUE)


def test_the_folder_of_an_earlier_release_is_refused(tmp_path):
    for name in ("antecedents.onnx", "encoder.onnx"):
        (tmp_path / name).touch()
    with pytest.raises(ValueError, match="earlier release.*train"):
        pipeline(tmp_path)(TEXT)


def test_own_models_serve_one_pipeline_and_are_saved_with_it(tmp_path):
    (own := tmp_path / "own").mkdir()
    (own / "rule.json").write_text('{"speech verb": 0.625, "nearest mention": 0.625}')
    pipeline(own, method="rule").to_disk(tmp_path / "saved")
    shutil.rmtree(own)
    [quote] = spacy.load(tmp_path / "saved")(TEXT)._.quotes
    assert quote.confidence == pytest.approx(0.625, abs=0.02)

    shipped = spacy.blank("en")
    shipped.add_pipe("quotes", config={"method": "rule"})
    assert shipped(TEXT)._.quotes[0].confidence != quote.confidence


def test_integers_reach_a_network_in_64_bits():
    made = arrays({"slots": np.zeros(2, np.int32), "vectors": np.zeros(2, np.float16)})
    assert (made["slots"].dtype, made["vectors"].dtype) == (np.int64, np.float32)
