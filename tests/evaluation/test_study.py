"""A small study, on stories whose paragraphs are listed with their speakers."""

import json
import re
from pathlib import Path

import pytest

from spacy_quotes.corpora.gold import CHAINS, DIRECT_QUOTES, gold_doc, write_docs
from spacy_quotes.evaluation.study.__main__ import main
from spacy_quotes.evaluation.study.excerpts import excerpts
from spacy_quotes.evaluation.study.grid.texts import canonical_mention, speech_of, without_answers
from spacy_quotes.evaluation.study.output import BEGIN, END
from spacy_quotes.evaluation.study.settings import read_settings
from spacy_quotes.evaluation.study.tables import Estimate, Table, bootstrap
from spacy_quotes.papers.methods.learners.gold import Gold
from spacy_quotes.results.labels import Label
from spacy_quotes.results.storage import (
    QuoteData,
    SpeakerData,
    read_chains,
    read_quotes,
    write_chains,
    write_quotes,
)

ROOT = Path(__file__).parents[2]
STORY = [
    (None, "Mrs. {0} met Mr. {0} at the gate."),
    (0, '"The bridge is closed," said Mrs. {0}.'),
    (1, '"Then we must walk," said Mr. {0}.'),
    (0, '"It is a long way round," she said.'),
    (1, '"We have all day," he replied.'),
]
CONFIG = """
[study]
processes = 1
code = "{folder}/code.py"
page = "{folder}/page.md"

[corpora]
[corpora.Tales]
train = "{folder}/train.spacy"
dev = "{folder}/dev.spacy"
apart = {{"Cole": "The Coles"}}

[resolvers]
[resolvers.naive]
factory = "naive_coref"
[resolvers.own]
factory = "names_by_last_word"
lower = true
[resolvers.stored]
files = "{folder}/chains"
singletons = false
"""
CODE = """
from spacy.language import Language

@Language.factory("names_by_last_word")
def make(nlp, name, lower: bool):
    def resolve(doc):
        chains = {}
        for span in doc.spans["quote_mentions"]:
            if span.label_ == "person name":
                chains.setdefault(span[-1].lower_ if lower else span[-1].text, []).append(span)
        for number, chain in enumerate(chains.values(), 1):
            doc.spans[f"coref_clusters_{number}"] = chain
        return doc

    return resolve
"""


def story(surname):
    text = "\n\n".join(line.format(surname) for _, line in STORY)
    quotes = [
        QuoteData("direct", [match.span(1)], speaker=speaker)
        for match, (speaker, _) in zip(re.finditer('"(.*)"', text), STORY[1:], strict=True)
    ]
    chains, speakers = [], []
    for name, pronoun in ((f"Mrs. {surname}", "she"), (f"Mr. {surname}", "he")):
        found = list(re.finditer(rf"{name}|\b{pronoun}\b", text))
        forms = {name: "person name", pronoun: "person pronoun"}
        chains.append([Label(*match.span(), forms[match[0]]) for match in found])
        speakers.append(SpeakerData(name, mentions=[match.span() for match in found]))
    doc = gold_doc(text, id=surname, genre="fiction", complete=[DIRECT_QUOTES, CHAINS])
    write_quotes(doc, quotes, speakers)
    write_chains(doc, chains)
    return doc


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "chains").mkdir()
    splits = {
        "train": "Brown Clark Davis Evans Foster Harris",
        "dev": "Allen Baker Cole Morgan Parker Taylor Turner Walker Wilson",
    }
    for split, surnames in splits.items():
        write_docs(docs := [story(name) for name in surnames.split()], folder / f"{split}.spacy")
        for doc in docs:
            chains = [[m.offsets for m in chain] for chain in read_chains(doc)]
            (folder / "chains" / f"{doc.user_data['id']}.json").write_text(json.dumps(chains))
    (folder / "study.cfg").write_text(CONFIG.format(folder=folder.as_posix()))
    (folder / "code.py").write_text(CODE)
    (folder / "page.md").write_text(f"Method.\n\n{BEGIN}\nstale\n{END}\n\nFindings.\n")
    return folder


@pytest.fixture(scope="module")
def cell(folder):
    main([str(folder / "study.cfg"), str(folder / "out")])
    tables = {t["id"]: t for t in json.loads((folder / "out/results.json").read_text())["tables"]}

    def look_up(table, resolver, column, corpus="Tales, others"):
        [row] = [row for row in tables[table]["rows"] if row[:2] == [corpus, resolver]]
        value = row[tables[table]["columns"].index(column)]
        return value["value"] if isinstance(value, dict) else value

    return look_up


@pytest.mark.parametrize("resolver", ["gold", "stored"])
@pytest.mark.parametrize("measure", ["source", "canonical", "paired"])
def test_right_chains_give_right_speakers(cell, resolver, measure):
    for quotes in ("gold", "detected"):
        for method in ("rule", "binary", "CRF", "CRF, forced"):
            assert cell(f"{measure}_{quotes}", resolver, method) == 100
    assert cell(f"{measure}_gold", resolver, "dialogue") >= 50


def test_one_chain_cheats_the_alignments_but_not_the_pairing(cell):
    scores = [
        cell(f"{each}_gold", "one chain", "rule") for each in ("source", "canonical", "paired")
    ]
    assert scores == [100, 100, 50]
    assert cell("intrinsic", "one chain", "B3") < cell("intrinsic", "stored", "B3") == 100


def test_a_researchers_resolver_is_measured(cell):
    """It merges husband and wife, and leaves out the pronouns that two quotes in four hang on."""
    assert cell("source_gold", "own", "rule") == 50
    assert cell("canonical_gold", "own", "rule") == 100
    assert [cell("unaligned", "own", each) for each in ("Source", "Canonical")] == [16, 0]
    assert cell("errors", "own", "Both genders, %") == 100
    assert cell("errors", "own", "Gendered") == 16
    assert cell("errors", "stored", "Clashing, %") == cell("errors", "stored", "Gendered") == 0
    assert cell("unaligned", "own", "Source", corpus="The Coles") == 2


def test_the_page_gets_the_tables_and_plots(cell, folder):
    page, results = (folder / "page.md").read_text(), (folder / "out/results.md").read_text()
    assert page.startswith("Method.") and page.endswith("Findings.\n") and "stale" not in page
    assert results[results.index("###") :] in page
    assert "| Tales, others | gold | 100.0 (100.0 to 100.0) |" in page
    assert "| The Coles | gold | 100.0 |" in page  # one text has no interval
    pictures = re.findall(r"!\[.*\]\((.*)\)", page)
    assert [(folder / each).read_bytes()[1:4] for each in pictures] == [b"PNG"] * 2


def test_other_processes_give_the_same_tables(cell, folder):
    main([str(folder / "study.cfg"), str(folder / "again"), "--set", "study.processes=2"])
    for name in ("results.json", "results.md"):
        assert (folder / "again" / name).read_text() == (folder / "out" / name).read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("processes = 1", "processes = 0", "study.processes must be at least 1"),
        ("processes = 1", 'processes = "two"', "study.processes must be"),
        ("processes = 1", "procs = 1", "not 'procs'"),
        ("[study]", "[studie]", "not 'studie'"),
        ("dev.spacy", "lost.spacy", "lost.spacy, which does not exist"),
        ("dev = ", "# dev = ", "[corpora.Tales] needs dev"),
        ('factory = "naive_coref"', "", "needs either factory or files"),
        ("naive_coref", "no_such_coref", "no_such_coref"),
        ("lower = true", 'lower = true\ncorpora = ["Fables"]', "not 'Fables'"),
        ("resolvers.naive", "resolvers.gold", "Choose another name"),
        ("page.md", "code.py", "needs the lines"),
        ('"Cole"', '"Coal"', "no text with the id 'Coal'"),
    ],
)
def test_bad_configuration_is_explained(folder, tmp_path, capsys, old, new, cause):
    (tmp_path / "bad.cfg").write_text((folder / "study.cfg").read_text().replace(old, new))
    with pytest.raises(SystemExit, match="2"):
        main([str(tmp_path / "bad.cfg"), str(tmp_path / "out")])
    assert cause in capsys.readouterr().err


def test_the_projects_configuration_is_valid(tmp_path, monkeypatch):
    for split in ("train", "dev"):
        for corpus in ("polnear", "litbank", "pdnc"):
            write_docs([], tmp_path / split / f"{corpus}.spacy")
    (tmp_path / "polnear" / "data").mkdir(parents=True)
    (tmp_path / "french").mkdir()
    (tmp_path / "french" / "wolf.txt.gz").touch()
    monkeypatch.chdir(ROOT)
    paths = {"paths.corpus": str(tmp_path), "paths.sources": str(tmp_path)}
    settings = read_settings(Path("configs/study.cfg"), paths)
    assert settings.coref_rules.corpus == tmp_path
    assert settings.french.corpus == tmp_path / "french"
    assert BEGIN in settings.page.read_text("utf8")


def test_gold_quotes_do_not_give_their_answers_away():
    text = '"It is safe," said Anna. Tom wants a ferry.'
    doc = gold_doc(text, id="a", genre="news", complete=[])
    said = QuoteData("direct", [(0, 13)], [(14, 18)], [(19, 23)], 0, evidence="explicit")
    wish = QuoteData("indirect", [(35, 42)], [(29, 34)], [(25, 28)], 1)
    write_quotes(doc, [said, wish], [SpeakerData("Anna"), SpeakerData("Tom")])
    assert without_answers(speech_of(doc), []) == [QuoteData("direct", [(1, 12)])]
    detected = QuoteData("direct", [(1, 9)], [(14, 18)], [(25, 28)])
    assert without_answers(speech_of(doc), [detected])[0].source == (25, 28)


def test_the_canonical_mention_is_the_first_with_the_full_name():
    text = "ANNA REED\n\nReed came first. Anna Reed sat, and Anna Reed left. Tom saw a man."
    speakers = [
        SpeakerData("Anna Reed", aliases=["Reed"]),
        SpeakerData("Thomas Baker", aliases=["Tom"]),
        SpeakerData("a man", named=False, mentions=[(71, 76)]),
        SpeakerData("Nobody Here"),
    ]
    places = [canonical_mention(Gold(text, [], speakers), number) for number in range(4)]
    assert places == [(28, 37), (63, 66), (71, 76), None]


def test_excerpts_end_with_a_paragraph_and_keep_its_labels():
    docs = [story("Allen"), story("Baker")]
    assert excerpts(docs, None) == excerpts(docs, 1000) == docs
    [short] = excerpts(docs, 12)
    assert short.text.endswith("said Mrs. Allen.")
    assert read_quotes(short) == read_quotes(docs[0])[:1]
    assert [len(chain) for chain in read_chains(short)] == [2, 1]


def test_bootstrap():
    counts = [(n % 5, 4) for n in range(100)]
    value, low, high = bootstrap(counts)
    assert (value, bootstrap(counts)) == (50, (value, low, high))
    # The mean's standard error is 3.5 points.
    assert (low, high) == pytest.approx((43.1, 56.9), abs=1)
    assert bootstrap(counts[:5]) == Estimate(50)


def test_tables():
    table = Table("t", "Title", "", ["Name", "Score"], [["a|b", Estimate(1.26, 1, 2)], ["c", None]])
    assert table.to_markdown().splitlines()[-3:] == [
        "| --- | --: |",
        r"| a\|b | 1.3 (1.0 to 2.0) |",
        "| c | - |",
    ]
    assert table.to_json()["rows"][0][1] == {"value": 1.26, "low": 1, "high": 2}
    with pytest.raises(ValueError, match="2 columns"):
        Table("t", "Title", "", ["Name", "Score"], [["a"]])
