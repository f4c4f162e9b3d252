import srsly

from spacy_quotes.corpora.labelling.chains import collect_chains, show_passages
from spacy_quotes.corpora.labelling.names import show_names

TEXT = '"Come in," said Ann Holt. She shut the door behind Tom.'


def sheets(root, answers):
    (novel := root / "litbank/original/tiny.txt").parent.mkdir(parents=True)
    novel.write_text(TEXT)
    passage = {"id": "tiny", "start": 0, "end": len(TEXT), "quotes": []}
    srsly.write_jsonl(root / "passages.jsonl", [passage])
    show_passages(root, "litbank", root / "passages.jsonl", root)
    (root / "litbank-1.answers").write_text(f"=== tiny 0\n{answers}")
    collect_chains(root, "litbank", root / "chains.jsonl")
    return (root / "litbank-1.txt").read_text(), list(srsly.read_jsonl(root / "chains.jsonl"))


def test_answers_become_chains_and_speakers(tmp_path):
    shown, [record] = sheets(tmp_path, "1 ann 2 ann 3 ann 4 x")
    assert '"<1>Come in," said {2 Ann Holt}. {3 She} shut the door behind {4 Tom}.' in shown
    chains = [[TEXT[start:end] for start, end, _ in chain] for chain in record["chains"]]
    assert chains == [["Ann Holt", "She"], ["Tom"]]
    assert record["quotes"] == [[[[1, 9]], 0]]


def test_a_passage_with_answers_missing_is_reported_and_left_out(tmp_path, caplog):
    assert sheets(tmp_path, "1 ann 2 ann")[1] == []
    assert "2 answers for 4 numbers" in caplog.text


def test_names_are_listed_without_a_sentences_first_word(tmp_path, capsys):
    (novel := tmp_path / "litbank/original/tiny.txt").parent.mkdir(parents=True)
    novel.write_text("It was then that Mrs. Holt came. Then Mrs. Holt left.")
    show_names(tmp_path, "tiny")
    assert [line[:13] for line in capsys.readouterr().out.splitlines()[1:]] == ["Mrs. Holt | 2"]
