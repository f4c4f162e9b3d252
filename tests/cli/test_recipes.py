"""The recipes of the manual, run as they stand with the real pipeline."""

import csv
import re
import shlex
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
RECIPES = dict(
    re.findall(
        r"^## (.*?)\n(.*?)(?=^## |\Z)", (ROOT / "docs/recipes.md").read_text("utf8"), re.S | re.M
    )
)


def blocks(recipe, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", RECIPES[recipe], re.S))


def follow(recipe, run):
    """Each step writes a file or is a command."""
    steps = blocks(recipe, "sh").replace("\\\n", "")
    for name, content, line in re.findall(r"cat > (\S+) <<'END'\n(?s:(.*?))END\n|(.+)", steps):
        if name:
            Path(name).write_text(content, "utf8")
        else:
            program, *arguments = shlex.split(line)
            assert program == "spacy-quotes"
            assert "does not match" not in run(*arguments).stderr


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_newsroom(run):
    Path("assets").mkdir()
    shutil.copy(ROOT / "assets/feed.xml", "assets")
    follow("A newsroom", run)
    columns = "name", "documents", "first_date", "last_date"
    assert [table("sources.csv")[0][name] for name in columns] == [
        "Inès Calloway",
        "3",
        "2025-03-03",
        "2025-03-07",
    ]
    assert [row["speaker"] for row in table("ferry.csv") if "ferry" in row["text"]] == [
        "Inès Calloway"
    ]
    assert "Nobody will be cut off" in Path("review.html").read_text("utf8")
    with closing(sqlite3.connect("quotes.sqlite")) as db:
        assert db.execute(blocks("A newsroom", "sql")).fetchall() == [
            ("Tomas Okafor", "Nobody will be cut off,")
        ]
        assert db.execute("SELECT * FROM quotes WHERE text LIKE '%one boat%'").fetchall() == []
        assert db.execute("SELECT count(*) FROM documents").fetchone() == (3,)


def test_an_audiobook(run):
    story = (ROOT / "assets/samples/lighthouse.txt").read_text("utf8").strip().split("\n\n")
    write_book({"The Lamp": story[:-1], "The Doctor": story[-1:]})
    follow("An audiobook", run)
    script = table("script.csv")
    words = re.findall(r"\w+", " ".join(["The Lamp", *story[:-1], "The Doctor", story[-1]]))
    assert re.findall(r"\w+", " ".join(row["text"] for row in script)) == words
    assert {row["speaker"] for row in script} == {"", "Marian Holt", "Edmund Holt", "Silas Tarrant"}
    assert [(row["chapter"], row["text"].split()[0]) for row in table("tarrant.csv")] == [
        ("1", "Whose"),
        ("2", "You"),
        ("2", "It’s"),
    ]


def write_book(chapters):
    numbers = range(len(chapters))
    with zipfile.ZipFile("book.epub", "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml",
            '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
            '<rootfile full-path="book.opf"/></rootfiles></container>',
        )
        items = (
            f'<item id="c{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>'
            for n in numbers
        )
        spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
        book.writestr(
            "book.opf",
            '<package xmlns="http://www.idpf.org/2007/opf"><metadata/>'
            f"<manifest>{''.join(items)}</manifest><spine>{spine}</spine></package>",
        )
        for number, (title, paragraphs) in enumerate(chapters.items()):
            body = f"<h2>{title}</h2>" + "".join(f"<p>{each}</p>" for each in paragraphs)
            page = f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>'
            book.writestr(f"{number}.xhtml", f'<?xml version="1.0" encoding="UTF-8"?>{page}')
