import csv
import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import networkx
import pytest

RELEASE = Path(__file__).parent.parent / "formats" / "1"
NEWS = (
    "“{Nils Aker|Jaws dropped,}” [he] said. “{+|They knew.}” "
    "Moe said {~Ida Moe 0.7, Nils Aker 0.2|that the ferry’s late}."
)
LATER = "“{Mr. Aker|Not this year.}” “{Ida Moe 0.4|Start the ferry.}”"


@pytest.fixture
def records(result, store):
    made = [
        result(NEWS, "a1", {"title": "Ferry", "date": "2025-03-01"}, Nils={"pronouns": "he"}),
        result(LATER, 2, {"Published": "Fri, 07 Mar 2025 11:05:00 GMT"}),
    ]
    store("in.jsonl", *made)
    return made


def said(records):
    return [
        (quote["speaker"] and quote["speaker"]["name"], quote["text"])
        for record in records
        for quote in record["quotes"]
    ]


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["out.jsonl", "out.sqlite", "out.spacy"])
def test_a_round_trip_changes_nothing(run, records, name):
    run("convert", "in.jsonl", "-o", name)
    assert run("convert", name).records == records


@pytest.mark.parametrize("name", ["out.csv", "out.html"])
def test_a_table_or_a_report_gives_its_quotes_back(run, records, name):
    run("convert", "in.jsonl", "-o", name)
    assert said(run("convert", name).records) == said(records)


@pytest.mark.parametrize(
    "save",
    [
        gzip.compress,
        lambda data: data.decode().encode("utf-16"),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
    ],
    ids=["gzip", "utf-16", "notepad"],
)
def test_as_people_save_it(run, records, save):
    data = save(Path("in.jsonl").read_bytes())
    assert run("convert", "-", stdin=data).records == records


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        (["--speaker", "Nils Aker"], ["Jaws", "Not"]),
        (["--speaker", "mr aker"], ["Jaws", "Not"]),
        (["--speaker", "Moe", "--speaker", "Nobody"], ["that", "Start"]),
        (["--contains", "FERRY'S late"], ["that"]),
        (["--contains", "ferry"], ["that", "Start"]),
        (["--contains", "art"], []),
        (["--types", "indirect, mixed"], ["that"]),
        (["--speaker", "Ida Moe", "--threshold", "0.5"], ["that"]),
        (["--speaker", "Ida Moe", "--types", "direct", "--contains", "ferry"], ["Start"]),
    ],
)
def test_filters(run, records, options, texts):
    found = run("convert", "in.jsonl", *options).records
    assert [text.split()[0] for _, text in said(found)] == texts
    assert all(record["quotes"] for record in found)


def test_a_full_name_is_no_one_elses(run, result, store):
    marked = "{Nils Aker|One} {Nils Aker Jr.|Two} {Eva Aker|Three} {Aker campaign|Four}"
    store("in.jsonl", result(marked, Aker={"kind": "organization"}))
    assert said(run("convert", "in.jsonl", "--speaker", "Nils Aker").records) == [
        ("Nils Aker", "One")
    ]
    family = run("convert", "in.jsonl", "--speaker", "Aker")
    assert [text for _, text in said(family.records)] == ["One", "Two", "Three"]
    assert "Nils Aker, Nils Aker Jr., Eva Aker" in family.stderr


def test_a_threshold_goes_up_and_down(run, records):
    run("convert", "in.jsonl", "--threshold", "0.8", "-o", "high.jsonl")
    high = run("convert", "high.jsonl").records
    assert [name for name, _ in said(high)] == ["Nils Aker", None, "Mr. Aker", None]
    assert high[0]["quotes"][1]["confidence"] == 0
    assert [[s["name"] for s in high[0][key]] for key in ("speakers", "others")] == [
        ["Nils Aker"],
        ["Ida Moe"],
    ]
    assert said(run("convert", "high.jsonl", "--threshold", "0.4").records) == said(records)


@pytest.mark.parametrize("edit", ["quote", "list", "both", "plain"])
@pytest.mark.parametrize("with_candidates", [True, False])
def test_hand_edits_are_kept(run, result, store, edit, with_candidates):
    record = result("“{Nils Aker|No.}” said Nils Aker.") | {"checked": "by Eva"}
    if not with_candidates:
        del record["quotes"][0]["candidates"]
    if edit in ("quote", "both"):
        record["quotes"][0]["speaker"]["name"] = "Ida Moe"
    if edit in ("list", "both"):
        record["speakers"][0]["name"] = "Ida Moe"
    if edit == "plain":
        record["quotes"][0]["speaker"] = "Ida Moe"
    store("in.jsonl", record)
    run("convert", "in.jsonl", "-o", "out.csv")
    assert [row["speaker"] for row in table("out.csv")] == ["Ida Moe"]
    (kept,) = run("convert", "in.jsonl", "--threshold", "0.1").records
    assert (said([kept]), kept["checked"]) == ([("Ida Moe", "No.")], "by Eva")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_table_that_was_edited_and_sorted_in_a_spreadsheet(run, records, encoding):
    run("convert", "in.jsonl", "-o", "out.csv")
    rows = sorted(table("out.csv"), key=lambda row: row["text"])
    rows[1].update(speaker="Inès Lund", confidence="0,95")
    with Path("out.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    found = sorted(run("convert", "out.csv").records, key=lambda record: record["id"])
    assert [name for name, _ in said(found)] == ["Inès Lund", "Ida Moe", "Nils Aker", "Ida Moe"]


def test_pieces_are_set_apart_for_a_reader(run, records):
    run("convert", "in.jsonl", "-o", "out.csv")
    assert table("out.csv")[0]["text"] == "Jaws dropped, […] They knew."


def test_results_of_the_first_release(run):
    old = RELEASE / "quotes.jsonl"
    assert said(run("convert", old).records) == said(
        run("convert", RELEASE / "quotes.spacy").records
    )
    run("convert", old, "--threshold", "0.99", "-o", "high.db")
    assert said(run("convert", "high.db", "--threshold", "0").records) == said(
        run("convert", old).records
    )
    assert "Inès Calloway,,person,Mayor,,,2,21,1,," in run("people", old).stdout
    assert "no edges" in run("convert", old, "-o", "a.graphml").stderr
    for name in ("html", "docbin", "script"):
        refused = run("convert", old, "-o", "out", "--format", name, status=2)
        assert "needs each document's text" in refused.stderr
        assert not Path("out").exists()
    assert run("convert", RELEASE / "quotes.spacy", "--format", "script").records


def test_several_files(run, records, result, store):
    store("more.jsonl", records[0], result("{Eva|Hello}", 2))
    assert [each["id"] for each in run("convert", "in.jsonl", "more.jsonl").records] == [
        "a1",
        2,
        "2#2",
    ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda record: record["quotes"][0].pop("spans"), '"spans" is missing'),
        (lambda record: record["quotes"][0].update(spans=[[5, 999]]), "outside the text"),
        (lambda record: record["quotes"][0].update(confidence="high"), "wrong shape"),
        (lambda record: record["speakers"][0].update(aliases="Nils"), 'lists as "aliases"'),
        (lambda record: record.update(format=2), "format 2"),
        (lambda record: record.update(quotes=None), "wrong shape"),
    ],
)
def test_a_bad_line_costs_only_itself(run, records, store, spoil, cause):
    spoil(records[0])
    store("in.jsonl", *records)
    with Path("in.jsonl").open("a") as file:
        file.write('{"format": 1, "id": "cut')
    done = run("convert", "in.jsonl", status=1)
    assert done.records == records[1:]
    assert cause in done.stderr
    assert "in.jsonl, line 3: not valid JSON" in done.stderr


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("convert story.txt", "holds no results"),
        ("people story.txt", "holds no results"),
        ("convert missing.jsonl", "No such file"),
        ("convert .", "folder"),
        ("convert in.jsonl -o in.jsonl --overwrite", "both an input and the output"),
        ("convert in.jsonl -o story.txt --format csv", "--overwrite"),
        ("convert in.jsonl -o out.docx", ".docx files cannot be written"),
        ("convert in.jsonl -o out.json", "--format"),
        ("convert in.jsonl -o out.xlsx --format script", ".xlsx files cannot be written"),
        ("convert in.jsonl -o out.sqlite --format csv", "cannot hold csv"),
        ("people in.jsonl -o out.html", ".html files cannot be written"),
        ("people in.jsonl --format html", "csv, jsonl"),
        ("convert in.jsonl --format sqlite", "needs a file"),
        ("convert in.jsonl --types spoken", "direct,indirect,mixed"),
        ("convert in.jsonl --contains ?", "needs a word"),
        ("convert in.jsonl --threshold 90", "from 0 to 1"),
        ("convert in.jsonl --threshold nan", "from 0 to 1"),
        ("extract story.txt -o out.graphml --resume", "convert"),
    ],
)
def test_a_wrong_call_writes_nothing(run, records, call, message):
    Path("story.txt").write_text('"No," said Ada.\n')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in run(*call.split(), status=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_people(run, records, result, store):
    store(
        "book.jsonl",
        result(
            "{the landlord|Out!} " * 5 + "{a voice|Hush.} {Narrator|I go.}",
            Narrator={"named": False},
        ),
    )
    done = run("people", "in.jsonl", "book.jsonl", "-o", "people.csv")
    assert Path("people.csv").read_text("utf-8-sig").splitlines() == [
        "name,aliases,kind,description,organization,pronouns,quotes,words,documents,first_date,last_date",
        "the landlord,,person,,,,5,5,1,,",
        "Nils Aker,Mr. Aker,person,,,he,2,7,2,2025-03-01,2025-03-07",
        "Ida Moe,,person,,,,2,7,2,2025-03-01,2025-03-07",
        "Narrator,,person,,,,1,2,1,,",
    ]
    assert "no name: 1" in done.stderr
    first = run("people", "in.jsonl", "--format", "jsonl").records[0]
    assert (first["aliases"], first["organization"], first["quotes"]) == (["Mr. Aker"], None, 2)


def test_who_talks_to_whom(run, result, store):
    one = result("{Nils Aker|a} {Nils Aker|b} {Ida Moe|c} {a guard|d} {a cook|e}")
    two = result("{Mr. Aker 0.9, Ida Moe 0.1|f} {Eva <\x00>|g}", "a2")
    for record, pairs in ((one, {0: 1, 1: 1, 2: 0, 3: 0}), (two, {0: 1})):
        people = {each["id"]: each for each in record["speakers"] + record["others"]}
        for quote, to in pairs.items():
            record["quotes"][quote]["addressee"] = {
                k: people[to][k] for k in ("id", "name", "named")
            }
    store("in.jsonl", one, two)
    run("convert", "in.jsonl", "-o", "talk.graphml")
    graph = networkx.read_graphml("talk.graphml")
    assert sorted(graph.edges(data="weight")) == [
        ("Ida Moe", "Nils Aker", 1),
        ("Nils Aker", "Ida Moe", 3),
        ("a guard", "Nils Aker", 1),
    ]
    assert dict(graph.nodes(data="quotes")) == {
        "Nils Aker": 3,
        "Ida Moe": 1,
        "a guard": 1,
        "Eva <\ufffd>": 1,
    }


def test_a_database_can_be_searched_and_edited(run, records):
    run("convert", "in.jsonl", "-o", "out.db")
    search = "SELECT speaker FROM quotes_fts WHERE quotes_fts MATCH ? ORDER BY rowid"
    with closing(sqlite3.connect("out.db")) as db:
        assert db.execute("SELECT id, title, date FROM documents").fetchall() == [
            ("a1", "Ferry", "2025-03-01"),
            ("2", None, "2025-03-07"),
        ]
        joined = "SELECT text, pronouns FROM quotes JOIN speakers ON speakers.id = speaker_id"
        assert db.execute(joined).fetchone() == ("Jaws dropped, […] They knew.", "he")
        db.execute("UPDATE quotes SET speaker = 'Eva Lund' WHERE text LIKE 'Start%'")
        db.commit()
        assert db.execute(search, ["ferry"]).fetchall() == [("Ida Moe",), ("Eva Lund",)]
    assert said(run("convert", "out.db").records)[3] == ("Eva Lund", "Start the ferry.")


def test_a_database_is_added_to_in_place(run, extract, articles):
    extract(articles(2, {1: "RAISE"}), "-o", "out.sqlite", status=1)
    with closing(sqlite3.connect("out.sqlite", isolation_level=None)) as db:
        assert db.execute("SELECT id FROM failures").fetchall() == [("a1",)]
        db.executescript("CREATE TABLE notes (note); ALTER TABLE quotes ADD COLUMN checked")
        extract(articles(3, {0: '"More," said Tom.'}), "-o", "out.sqlite", "--resume")
        assert "3 already done" in extract("in.jsonl", "-o", "out.sqlite", "--resume").stderr
        found = "SELECT text FROM quotes_fts WHERE quotes_fts MATCH 'number OR more' ORDER BY 1"
        assert [row[0] for row in db.execute(found)] == [
            "More,",
            "Number 0,",
            "Number 1,",
            "Number 2,",
        ]
        db.execute("INSERT INTO quotes_fts (quotes_fts, rank) VALUES ('integrity-check', 1)")
        counts = (
            db.execute(f"SELECT count(*) FROM {name}")
            for name in ("documents", "speakers", "failures", "notes")
        )
        assert [each.fetchone()[0] for each in counts] == [3, 4, 0, 0]


def test_another_database_is_not_added_to(extract, articles):
    with closing(sqlite3.connect("mine.db")) as db:
        db.execute("CREATE TABLE documents (id, fingerprint)")
    assert "did not write" in extract(articles(1), "-o", "mine.db", "--resume", status=2).stderr


def test_awkward_values_in_a_database(run, result, store):
    record = result("{Ann|a […] b}", 2**70, {"title": ["x"], "note": "\ud83d"})
    store("in.jsonl", record, {"format": 1, "id": "x", "error": "x: no"})
    run("convert", "in.jsonl", "-o", "out.db")
    back, failure = run("convert", "out.db").records
    assert (back["id"], back["quotes"], failure["error"]) == (2**70, record["quotes"], "x: no")


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2025-03-07T23:30:00Z", "2025-03-07"),
        ("7 March 2025", "2025-03-07"),
        ("2025/3/7", "2025-03-07"),
        (1911, "1911"),
        ("03/07/2025", None),
        ("last week", None),
    ],
)
def test_the_dates_of_people(run, result, store, written, day):
    store("in.jsonl", result("{Ida Moe|No}", meta={"Publish date": written}))
    assert run("people", "in.jsonl", "--format", "jsonl").records[0]["first_date"] == day


@pytest.mark.parametrize(
    ("change", "speakers"),
    [
        ("speaker_id = 1 WHERE id = 2", ["Nils Aker", "Nils Aker", "Mr. Aker", None]),
        ("speaker = 'Nils Aker' WHERE id = 2", ["Nils Aker", "Nils Aker", "Mr. Aker", None]),
        ("speaker_id = 3 WHERE id = 4", ["Nils Aker", "Ida Moe", "Mr. Aker", "Mr. Aker"]),
        ("speaker = 'Eva' WHERE id = 4", ["Nils Aker", "Ida Moe", "Mr. Aker", "Eva"]),
        ("speaker = NULL WHERE id = 1", [None, "Ida Moe", "Mr. Aker", None]),
        (
            "text = 'Jaws all dropped, […] They knew.' WHERE id = 1",
            ["Nils Aker", "Ida Moe", "Mr. Aker", None],
        ),
    ],
)
def test_edits_in_a_database_hold(run, records, change, speakers):
    run("convert", "in.jsonl", "--threshold", 0.5, "-o", "out.db")
    with closing(sqlite3.connect("out.db", isolation_level=None)) as db:
        db.execute(f"UPDATE quotes SET {change}")
    run("convert", "out.db", "--threshold", 0.5, "-o", "out.csv")
    assert [row["speaker"] or None for row in table("out.csv")] == speakers
    assert table("out.csv")[0]["text"].endswith("dropped, […] They knew.")


def test_names_that_are_typed_into_a_table(run, result, store):
    marked = "{Ida Moe|One} {Ida Moe|Two} {Ida Moe|Three} {Ida Moe 0.2|Four}"
    store("in.jsonl", result(marked, Ida={"description": "mayor"}))
    run("convert", "in.jsonl", "--threshold", 0.5, "-o", "out.csv")
    rows = [{"note": "seen"} | row for row in table("out.csv")]
    rows[0]["speaker"] = rows[3]["speaker"] = "Bo Lund"
    with Path("out.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    (record,) = run("convert", "out.csv", "--threshold", 0.5).records
    assert [name for name, _ in said([record])] == ["Bo Lund", "Ida Moe", "Ida Moe", "Bo Lund"]
    assert [each["description"] for each in record["speakers"]] == [None, "mayor"]
    assert record["quotes"][0]["note"] == "seen"


def test_extract_names_convert_however_our_results_were_saved(run, extract, records):
    run("convert", "in.jsonl", "-o", "out.csv")
    lines = Path("out.csv").read_text("utf-8-sig").splitlines()
    Path("out.csv").write_text("".join(f"note,{line}\n" for line in lines), "utf-8")
    Path("out.jsonl").write_text(Path("in.jsonl").read_text(), "utf-16")
    for name in ("out.csv", "out.jsonl"):
        assert "spacy-quotes convert" in extract(name, status=2).stderr
