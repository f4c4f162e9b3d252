import pytest
import srsly

from spacy_quotes.corpora import casts
from spacy_quotes.corpora.labelling import speakers

TEXT = '"Come in," said Ann Holt.\n\n"No," I said.\n\n"Sign here," said the clerk.\n\n"Hush!"'


@pytest.fixture
def label(tmp_path):
    (novel := tmp_path / "litbank/original/tiny.txt").parent.mkdir(parents=True)
    novel.write_text(TEXT)

    def label(*answers, cast=""):
        speakers.show_quotes(tmp_path, ["tiny"], tmp_path)
        for number, answer in enumerate(answers, 1):
            (tmp_path / f"{number:03}.answers").write_text(f"=== tiny\n{answer}")
        speakers.collect_speakers(tmp_path, tmp_path / "speakers.jsonl")
        (tmp_path / "casts.txt").write_text(cast)
        return list(casts.read(tmp_path, tmp_path))

    return label


def said(doc):
    return [(quote.text, quote.speaker.name, quote.speaker.named) for quote in doc._.quotes]


def test_answers_become_speakers_and_a_cast(label, tmp_path):
    [doc] = label("@a Ann Holt; Ann\n1 a 2 I 3 clerk 4 ?")
    assert '"<2>No," I said.' in (tmp_path / "001.txt").read_text()
    assert said(doc) == [
        ("Come in,", "Ann Holt", True),
        ("No,", "Narrator", True),
        ("Sign here,", "Unnamed", False),
    ]
    assert [each["aliases"] for each in doc._.characters] == [["Ann Holt", "Ann"], ["Narrator"]]


def test_a_speaker_is_found_in_the_novels_cast_by_any_name(label):
    [doc] = label("@a Ann\n@k Kit\n1 a 2 I 3 k 4 -", cast="=== tiny\nI; Tom\nAnn Holt; Ann\n")
    assert [name for _, name, _ in said(doc)] == ["Ann Holt", "Tom", "Kit"]
    assert len(doc._.characters) == 2


def test_over_two_sheets_a_name_is_one_speaker_and_a_bare_key_is_not(label, tmp_path, monkeypatch):
    monkeypatch.setattr(speakers, "_SHEET", 50)
    label("@a Ann Holt\n1 a 2 man", "@b Ann Holt; Ann\n3 man 4 b")
    [record] = srsly.read_jsonl(tmp_path / "speakers.jsonl")
    assert record["speakers"] == [["Ann Holt", "Ann"], [], []]
    assert [speaker for *_, speaker in record["quotes"]] == [0, 1, 2, 0]


def test_a_section_with_answers_missing_is_reported_and_left_out(label, caplog):
    assert label("1 a 2 I") == []
    assert "not one answer for each number" in caplog.text
