"""Each corpus's format, on a tiny text of our own."""

import csv

import pytest
import srsly

from spacy_quotes.corpora import casts, gum, litbank, passages, pdnc, polnear
from spacy_quotes.corpora.gold import read_docs
from spacy_quotes.corpora.records import convert_records
from spacy_quotes.results.record import to_record
from spacy_quotes.results.storage import read_chains, read_speakers

HI, ANN = {"spans": [[0, 2]]}, {"id": 0, "name": "Ann"}


@pytest.fixture
def root(tmp_path):
    splits = {"train": ["tiny", "barred"], "never_train": ["barred"]}
    srsly.write_json(tmp_path / "splits.json", dict.fromkeys(("pdnc", "litbank", "gum"), splits))
    return tmp_path


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf8")


def summary(doc):
    return [(q.text, q.source and q.source.text, q.speaker.name) for q in doc._.quotes]


def chains(doc):
    return [[doc.text[m.start : m.end] for m in chain] for chain in read_chains(doc)]


def test_passages_count_from_their_own_start(root):
    write(root / "pdnc/data/tiny/novel_text.txt", "I.\nAnn left Dunmore. She ran.")
    chain, place = [[0, 3, "n"], [18, 21, "p"]], [9, 16, "n"]
    record = {"id": "tiny", "start": 3, "end": 29, "chains": [chain], "neither": [place]}
    write(root / "chains/pdnc.jsonl", srsly.json_dumps(record))
    [doc] = passages.read(root, False, root)
    assert chains(doc) == [["Ann", "She"], ["Dunmore"]]
    assert [chain[0].name for chain in read_chains(doc)] == ["person name", "other name"]


def test_polnear(root):
    write(root / "polnear/data/train/text/a.txt", "Voss said it\nrained.")
    write(
        root / "polnear/data/train/attributions/a_0001.ann",
        "T1\tSource 0 4\tVoss\nT2\tCue 5 9\tsaid\nT3\tContent 10 19\tit\nrained\n"
        "T4\tAttribution 5 9\tsaid\nE1\tAttribution:T4 Content:T3 Cue:T2 Source:T1\n",
    )
    speaker = {"kind": "person", "name": "Helen Voss", "sources": [[0, 4]]}
    write(
        root / "polnear-speakers/train.jsonl", srsly.json_dumps({"id": "a", "speakers": [speaker]})
    )
    for other, quotes in ([], [("it\nrained", "Voss", "Helen Voss")]), ([10], []):
        sort = {"id": "a", "optional": [], "other": other}
        write(root / "labels/polnear.jsonl", srsly.json_dumps(sort))
        (doc,) = polnear.read(root, "train", root)
        assert summary(doc) == quotes


def test_pdnc(root):
    folder = root / "pdnc/data/tiny"
    write(folder / "novel_text.txt", '"Come in, Bo," said the old\nlady kindly.')
    write(
        folder / "character_info.csv",
        "Main Name,Aliases,Gender\nMrs. Voss,{'Helen'},F\nBo,{'_narr'},M\n_group,['_group'],X\n",
    )
    row = {
        "quoteByteSpans": "[[1, 13]]",
        "speaker": "Helen",
        "addressees": "['Bo']",
        "quoteType": "Anaphoric",
        "referringExpression": "said the old lady kindly",
        "mentionSpansList": "[[[10, 12]]]",
        "mentionEntitiesList": "[[['Bo']]]",
    }
    with (folder / "quotation_info.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row.keys(), row.values()])
    (doc,) = pdnc.read(root, "train", root)
    assert summary(doc) == [("Come in, Bo,", "the old\nlady", "Mrs. Voss")]
    assert [span.text for span in doc.spans["quote_tags"]] == ["Bo"]
    assert [(c["name"], c["narrator"]) for c in doc._.characters] == [
        ("Mrs. Voss", False),
        ("Bo", True),
    ]


def test_litbank(root):
    write(root / "litbank/coref/tsv/tiny.txt", 'Helen did n\'t move .\n" Go , " she said .\n')
    write(
        root / "litbank/coref/tsv/tiny.ann",
        "MENTION\tT1\t0\t0\t0\t0\tHelen\tPER\tPROP\nMENTION\tT2\t1\t4\t1\t4\tshe\tPER\tPRON\n"
        "COREF\tT1\tHelen-0\nCOREF\tT2\tHelen-0\n",
    )
    write(
        root / "litbank/quotations/tsv/tiny.ann",
        'QUOTE\tQ1\t1\t0\t1\t3\t" Go , "\nATTRIB\tQ1\tHelen-0\n',
    )
    (doc,) = litbank.read(root, "train", root)
    assert doc.text == 'Helen didn\'t move.\n\n"Go," she said.'
    assert (summary(doc), chains(doc)) == ([("Go,", None, "Helen")], [["Helen", "she"]])


def test_gum(root):
    rows = [
        ("1-2", "Helen's", "_", "_", "_"),
        ("1", "Helen", "PROPN", "3", "Entity=(2-animal-new(1-person-new)"),
        ("2", "'s", "PART", "1", "_"),
        ("3", "dog", "NOUN", "4", "Entity=2)"),
        ("4", "bit", "VERB", "0", "_"),
        ("5", "her", "PRON", "4", "Entity=(1-person-giv)|SpaceAfter=No"),
        ("6", ".", "PUNCT", "4", "_"),
    ]
    lines = [
        f"{n}\t{form}\t_\t{pos}\t_\t_\t{head}\t_\t_\t{misc}" for n, form, pos, head, misc in rows
    ]
    write(root / "gum/dep/tiny.conllu", "# newpar\n" + "\n".join(lines) + "\n")
    (doc,) = gum.read(root, "train", root)
    assert (doc.text, chains(doc)) == ("Helen's dog bit her.", [["Helen", "her"], ["Helen's dog"]])


def test_output_records_become_training_data(nlp, tmp_path):
    doc = nlp('"It rained," Helen Voss said.')
    srsly.write_jsonl(tmp_path / "mine.jsonl", [{"text": doc.text, **to_record(doc)}])
    convert_records(tmp_path / "mine.jsonl", tmp_path / "mine.spacy")
    assert [to_record(each) for each in read_docs(tmp_path / "mine.spacy")] == [to_record(doc)]


@pytest.mark.parametrize(
    "record, message",
    [
        ({"quotes": []}, "record 1: 'text' is missing"),
        ({"text": "Hi", "quotes": [HI], "filtered": True}, "training needs them all"),
        ({"text": "Hi", "quotes": [{"spans": [[0, 9]]}]}, "record 1: the span 0-9 lies outside"),
        ({"text": "Hi", "quotes": [{"spans": [0, 2]}]}, "must be a pair of offsets"),
        ({"text": "Hi", "quotes": [{"spans": []}]}, 'nothing in its "spans"'),
        ({"text": "Hi", "quotes": [HI, HI | {"type": "Direct"}]}, "one of direct, indirect, mixed"),
        ({"text": "Hi", "quotes": [HI | {"speaker": "Ann"}]}, "'Ann' needs the \"id\""),
        ({"text": "Hi", "quotes": [HI | {"speaker": {"id": 5}}]}, 'needs the "id"'),
        ({"text": "Hi", "quotes": [], "speakers": [ANN, ANN]}, "the same id"),
        ({"text": "Hi", "quotes": [], "characters": ["Ann"]}, r"record 1: characters\[0\]"),
    ],
)
def test_a_bad_record_is_named(tmp_path, record, message):
    srsly.write_jsonl(tmp_path / "mine.jsonl", [record])
    with pytest.raises(ValueError, match=message):
        convert_records(tmp_path / "mine.jsonl", tmp_path / "mine.spacy")


def test_a_corrected_record_is_put_in_order_and_its_ids_decide(tmp_path, caplog):
    quotes = [{"spans": [[3, 5]], "speaker": ANN | {"name": "Bob"}}, HI | {"speaker": ANN}]
    record = {"text": "Hi Ho", "quotes": quotes, "speakers": [ANN]}
    srsly.write_jsonl(tmp_path / "mine.jsonl", [record])
    convert_records(tmp_path / "mine.jsonl", tmp_path / "mine.spacy")
    (doc,) = read_docs(tmp_path / "mine.spacy")
    assert summary(doc) == [("Hi", None, "Ann"), ("Ho", None, "Ann")]
    (warning,) = caplog.messages
    assert "a quote names 'Bob'" in warning and "0 is 'Ann'" in warning


def test_corrections_become_training_data(result, tmp_path):
    checked = result("“{Ann|It rained,}” [she] said. A sign read “{Ann|Closed}”.")
    srsly.write_jsonl(tmp_path / "all.jsonl", [checked, result("{Tom|Unchecked}", "a2")])
    fixes = [{"text": "It rained,", "speaker": "Ida"}, {"text": "Closed", "not_quote": True}]
    srsly.write_jsonl(tmp_path / "fixes.jsonl", [each | {"id": "a1"} for each in fixes])
    convert_records(tmp_path / "all.jsonl", tmp_path / "a.spacy", "news", tmp_path / "fixes.jsonl")
    (doc,) = read_docs(tmp_path / "a.spacy")
    assert summary(doc) == [("It rained,", "she", "Ida")]
    assert [each.text for each in doc._.speakers[0].mentions] == ["she"]


def test_an_unknown_genre_is_not_taken_for_news(tmp_path):
    with pytest.raises(ValueError, match="genre must be one of news, fiction, not 'novel'"):
        convert_records(tmp_path / "mine.jsonl", tmp_path / "mine.spacy", genre="novel")


def test_a_scene_has_speakers_named_from_its_chains(root):
    write(root / "litbank/original/tiny.txt", '"Go," Ann said. "No." A man left.')
    record = {"id": "tiny", "start": 0, "end": 33, "neither": []}
    record["chains"] = [[[6, 9, "n"]], [[22, 27, "d"]]]
    record["quotes"] = [[[[1, 4]], 0], [[[17, 20]], 1]]
    write(root / "chains/litbank.jsonl", srsly.json_dumps(record))
    assert not list(passages.read(root, False, root))
    [doc] = passages.read(root, True, root)
    assert [(q.text, q.speaker.name, q.speaker.named) for q in doc._.quotes] == [
        ("Go,", "Ann", True),
        ("No.", "Unnamed", False),
    ]


def test_a_cast_lists_each_characters_names_and_its_narrator(root):
    write(root / "litbank/original/tiny.txt", "I met Miss Holt.")
    write(root / "casts.txt", "=== tiny\nAnn Holt; Miss Holt\nI; Tom\n")
    write(root / "speakers.jsonl", "")
    [doc] = casts.read(root, root)
    assert [(each["name"], each["narrator"]) for each in doc._.characters] == [
        ("Ann Holt", False),
        ("Tom", True),
    ]
    assert read_speakers(doc)[0].aliases == ["Ann Holt", "Miss Holt"]
