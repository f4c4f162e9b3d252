"""What `--resume` takes for the same document, a changed one and a new one."""

import csv
import json
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

OUTPUTS = ["out.jsonl", "out.csv", "out.html", "out.spacy"]
TEXTS = {
    "Ada": "The bridge closed on Friday after an inspection. “It is not safe,” said Ada.",
    "Bo": "Buses will run all night from next week. “We have the drivers,” said Bo.",
    "Cy": "A new school opens in the spring. “Every child gets a place,” said Cy.",
    "Di": "Taxes rise by two percent this year. “There was no choice,” said Di.",
}
TEXTS["Eve"] = TEXTS["Ada"].replace("Ada", "Eve")  # a correction


def speakers(name="out.jsonl"):
    path = Path(name)
    if path.suffix == ".spacy":
        docs = DocBin().from_disk(path).get_docs(spacy.Vocab())
        return sorted(quote.speaker.name for doc in docs for quote in doc._.quotes)
    text = path.read_text("utf-8-sig")
    if path.suffix == ".csv":
        return sorted(row["speaker"] for row in csv.DictReader(text.splitlines()))
    lines = re.findall('"record">(.*)</script>', text) or text.splitlines()
    records = [json.loads(line) for line in lines]
    assert not any("error" in each or "replaces" in each for each in records)
    return sorted(quote["speaker"]["name"] for each in records for quote in each["quotes"])


def export(name, *who, ids=None, **fields):
    Path(name).parent.mkdir(exist_ok=True)
    rows = zip(ids or range(1, 9), who, strict=False)
    lines = (json.dumps({"id": id_, "text": TEXTS[each], **fields}) for id_, each in rows)
    Path(name).write_text("\n".join(lines) + "\n")
    return name


def feed(name, *who, guids=(), title="Courier"):
    tags = [f"<guid isPermaLink='false'>{guid}</guid>" for guid in guids] or [""] * len(who)
    items = "".join(
        f"<item>{tag}<link>https://a.example/news</link><description>{TEXTS[each]}</description></item>"
        for tag, each in zip(tags, who, strict=True)
    )
    xml = f'<rss version="2.0"><channel><title>{title}</title>{items}</channel></rss>'
    Path(name).write_text(xml, "utf8")
    return name


@pytest.fixture
def resume(extract):
    return lambda *inputs, to="out.jsonl", **more: extract(*inputs, "-o", to, "--resume", **more)


@pytest.mark.parametrize("name", OUTPUTS)
def test_each_export_numbers_its_rows_from_one(resume, name):
    export("in/jan.jsonl", "Cy", "Di")
    resume("in", to=name)
    export("in/feb.jsonl", "Ada", "Bo")
    assert "2 documents, 2 already done" in resume("in", to=name).stderr
    assert "0 documents, 4 already done" in resume("in", to=name).stderr
    assert speakers(name) == ["Ada", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Ada Bo", "Cy Di", "Ada Bo Cy Di"),  # the next export, saved under the same name
        ("Ada Bo", "Cy Ada Bo", "Ada Bo Cy"),  # newest first
        ("Ada Bo", "Eve Cy", "Bo Cy Eve"),
        ("Ada Bo", "Cy Bo", "Bo Cy"),  # one row was written anew
        ("Ada Bo", "Ada Cy Bo", "Ada Bo Cy"),
        ("Ada Bo Cy", "Ada Cy", "Ada Bo Cy"),
        ("Ada Ada", "Ada Ada Ada", "Ada Ada Ada"),
    ],
)
def test_a_table_that_changes(resume, before, after, expected):
    resume(export("a.jsonl", *before.split()))
    for _ in range(2):
        resume(export("a.jsonl", *after.split()))
        assert speakers() == expected.split()


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_changed_document_replaces_its_record(resume, name):
    for who in ("Ada", "Cy", "Ada"):
        resume(export("a.jsonl", who, "Bo", ids="xy"), to=name)
        assert speakers(name) == sorted([who, "Bo"])


def test_a_changed_row_without_an_id(resume):
    for who in ("Ada", "Eve", "Eve"):
        resume(export("a.jsonl", "Bo", who, "Cy", ids=[None] * 3))
        assert speakers() == sorted(["Bo", "Cy", who])


@pytest.mark.parametrize("ids", [["row-1", "row-2"], ["x", "y"], [4711, 4712]])
def test_the_next_export_under_the_same_name_and_ids(resume, ids):
    resume(export("a.jsonl", "Ada", "Bo", ids=ids))
    resume(export("a.jsonl", "Cy", "Di", ids=ids))
    assert speakers() == ["Ada", "Bo", "Cy", "Di"]


def test_a_similar_row_of_another_day_is_new(resume):
    resume(export("a.jsonl", "Ada", date="2026-01-05"))
    resume(export("a.jsonl", "Eve", date="2026-02-05"))
    assert speakers() == ["Ada", "Eve"]


def test_a_database_id_counts_in_a_later_export(resume):
    resume(export("a.jsonl", "Ada", ids=[4711]))
    resume(export("b.jsonl", "Eve", ids=[4711]))
    assert speakers() == ["Eve"]


def test_changed_fields_replace_the_record(resume):
    resume(export("a.jsonl", "Ada", title="Brigde"))
    resume(export("b.jsonl", "Ada", title="Bridge"))
    assert json.loads(Path("out.jsonl").read_text("utf8"))["meta"] == {"title": "Bridge"}


def test_an_id_in_another_file_is_the_same_document_only_if_the_text_is_alike(resume):
    resume(export("a.jsonl", "Ada", "Bo", ids="xy"))
    resume(export("b.jsonl", "Eve", "Cy", ids="xy"))
    assert speakers() == ["Bo", "Cy", "Eve"]


def test_exports_that_overlap(extract):
    inputs = export("a.jsonl", "Ada", "Bo"), export("b.jsonl", "Cy", "Bo", "Ada")
    assert [each["id"] for each in extract(*inputs).records] == [1, 2, "1#2"]


def test_identical_rows_and_files_are_all_read(extract):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text(TEXTS["Bo"], "utf8")
    records = extract(
        export("a.jsonl", *["Ada"] * 4, ids=[1, "1", "1#2", 1]), "a.txt", "b.txt"
    ).records
    assert [each["id"] for each in records] == [1, "1#2", "1#2#2", "1#3", "a.txt", "b.txt"]


def test_a_document_that_changes_and_fails_keeps_its_record(resume):
    resume(export("a.jsonl", "Ada", ids="x"))
    Path("a.jsonl").write_text('{"id": "x", "text": "RAISE"}')
    resume("a.jsonl", status=1)
    assert "not safe" in Path("out.jsonl").read_text("utf8")
    resume(export("a.jsonl", "Eve", ids="x"))
    assert speakers() == ["Eve"]


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_file_is_known_however_its_path_is_spelt(resume, name):
    Path("in").mkdir()
    Path("in/a.txt").write_text(TEXTS["Ada"], "utf8")
    Path("link").symlink_to("in")
    for path in ("in", "./in/a.txt", Path("in").resolve(), "in/../link"):
        resume(path, to=name)
    Path("in/a.txt").write_text(TEXTS["Bo"], "utf8")
    resume(Path("in").resolve(), to=name)
    Path("in").rename("moved")
    assert "1 already done" in resume("moved", to=name).stderr
    assert speakers(name) == ["Bo"]


def test_feed_items_with_one_link(resume):
    for who, expected in [("Ada", "Ada"), ("Bo Ada", "Ada Bo"), ("Cy Eve", "Bo Cy Eve")]:
        resume(feed("feed.xml", *who.split()))
        assert speakers() == expected.split()


def test_a_guid_counts_within_its_feed(resume):
    resume(feed("monday.xml", "Ada", guids=["g"]))
    resume(feed("tuesday.xml", "Bo", guids=["g"]))
    resume(feed("other.xml", "Cy", guids=["g"], title="Herald"), "tuesday.xml")
    assert speakers() == ["Bo", "Cy"]


def test_an_item_of_several_feeds_comes_once(extract):
    assert len(extract(feed("a.xml", "Ada", "Ada"), feed("b.xml", "Ada", title="B")).records) == 1


@pytest.mark.parametrize("name", ["out.jsonl", "out.html"])
def test_a_mended_line_loses_its_failure(resume, name):
    Path("in").mkdir()
    Path("in/a.jsonl").write_text('{"id": "x", "text": "Go "now""}\n')
    for _ in range(2):
        resume("in", to=name, status=1)
    resume(export("b.jsonl", "Bo"), to=name)
    assert Path(name).read_text("utf8").count("not valid JSON") == 1
    resume(Path(export("in/a.jsonl", "Ada", ids="x")).resolve(), to=name)
    assert speakers(name) == ["Ada", "Bo"]


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_of_the_first_release(resume, name):
    """tests/formats/1/resume has what it made of `in`, which is built here again."""
    export("in/jan.jsonl", "Cy", "Di")
    Path("in/a.txt").write_text(TEXTS["Ada"], "utf8")
    shutil.copy(Path(__file__).parents[1] / "formats/1/resume" / name, name)
    assert "3 already done" in resume(Path("in").resolve(), to=name).stderr
    export("in/feb.jsonl", "Bo")
    Path("in/a.txt").write_text(TEXTS["Eve"], "utf8")
    resume("in", to=name)
    assert "0 documents, 4 already done" in resume("in", to=name).stderr
    assert speakers(name) == ["Bo", "Cy", "Di", "Eve"]


def test_a_file_that_grew_after_the_first_release_read_it(resume):
    shutil.copy(Path(__file__).parents[1] / "formats/1/resume/out.jsonl", "out.jsonl")
    os.utime("out.jsonl", (0, 0))
    Path("in").mkdir()
    Path("in/a.txt").write_text(f"{TEXTS['Ada']} {TEXTS['Bo']}", "utf8")
    resume("in")
    assert speakers() == ["Ada", "Bo", "Cy", "Di"]


class TestOverwriting:
    @pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
    def test_the_old_output_stays_until_the_new_is_whole(self, extract, start, wait_until, name):
        extract(export("a.jsonl", "Ada"), "-o", name)
        with Path(export("a.jsonl", "Bo")).open("a") as file:
            print(json.dumps({"text": TEXTS["Cy"] + " WAIT"}), file=file)
        run = start("a.jsonl", "-o", name, "--overwrite")
        wait_until(Path("waiting").exists)
        run.send_signal(signal.SIGKILL)
        run.wait()
        assert speakers(name) == ["Ada"]
        Path("go").touch()
        assert "1 already done" in extract("a.jsonl", "-o", name, "--resume").stderr
        assert speakers(name) == ["Bo", "Cy"]

    def test_a_run_that_reads_nothing_replaces_nothing(self, extract, resume):
        extract(export("a.jsonl", "Ada"), "-o", "out.jsonl")
        Path("bad.jsonl").write_text("{")
        extract("bad.jsonl", "-o", "out.jsonl", "--overwrite", status=1)
        resume(export("b.jsonl", "Bo"))
        assert speakers() == ["Ada", "Bo"]

    def test_an_input_is_never_the_output(self, extract, start):
        before = Path(export("in/a.jsonl", "Ada")).read_bytes()
        os.link("in/a.jsonl", "twin.jsonl")
        for output in ("in/a.jsonl", "twin.jsonl"):
            assert "both an input" in extract("in", "-o", output, "--overwrite", status=2).stderr
        reading, writing = os.pipe()
        os.write(writing, before)
        os.close(writing)
        assert start("-o", "in/a.jsonl", "--overwrite", stdin=reading).wait() == 2
        os.close(reading)
        assert Path("in/a.jsonl").read_bytes() == before


@pytest.mark.parametrize("name", OUTPUTS)
def test_our_own_output_is_no_input(extract, name):
    extract(export("in/a.jsonl", "Ada"), "-o", f"in/{name}")
    assert len(extract("in").records) == 1
    extract("in", "-o", f"in/{name}", "--overwrite")
    assert "spacy-quotes convert" in extract(f"in/{name}", status=2).stderr
    if name != "out.spacy":
        assert (
            "spacy-quotes convert" in extract(stdin=Path("in", name).read_bytes(), status=1).stderr
        )


def test_the_report_holds_only_what_it_shows(extract):
    export("whistleblowers/a.jsonl", "Ada", Title="Bridge", phone="555-0100", url="/home/me/a")
    Path("whistleblowers/b.txt").write_text(TEXTS["Bo"], "utf8")
    Path("whistleblowers/c.jsonl").write_text("{")
    extract(Path("whistleblowers").resolve(), "-o", "out.html", status=1)
    page = Path("out.html").read_text("utf8")
    assert all(each in page for each in ("Bridge", '"b.txt"', '"c.jsonl, line 1: '))
    assert not any(each in page for each in ("555-0100", "whistleblowers", "/home/me"))
