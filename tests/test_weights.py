import shutil

import pytest

from spacy_quotes.weights import FOLDER_VARIABLE, SHIPPED, session


def test_a_model_refuses_another_encoder(tmp_path, monkeypatch):
    shutil.copyfile(SHIPPED / "strays.onnx", tmp_path / "encoder.onnx")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(ValueError, match="trained on the vectors of another encoder"):
        session("dialogue.onnx")


def test_a_missing_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "gone"))
    with pytest.raises(FileNotFoundError, match="gone, which is not a folder"):
        session("dialogue.onnx")


def test_a_folder_with_only_the_first_two_rankers_runs_without_the_third(
    nlp, tmp_path, monkeypatch
):
    for name in ("antecedents.onnx", "strays.onnx"):
        shutil.copyfile(SHIPPED / name, tmp_path / name)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.delattr("spacy_quotes.coref.ranking.resolver.track")
    assert nlp('Ann Holt came in. "Yes," she said.')._.quotes[0].speaker.name == "Ann Holt"
