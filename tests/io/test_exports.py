"""Spreadsheets, Parquet, and what blogs export."""

import io
import json
import sys
from datetime import UTC, date, datetime

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter

TEXT = "“Go,” said Inès.\n\nShe left."


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if name == "hidden":
                sheet.hide()
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.xlsx", "download"])
def test_excel(read, name):
    rows = [["Export"], [], ["ID", "Text", "Date"], [7, TEXT, date(2026, 3, 4)], [], [8, "No."]]
    first, second = read(name, workbook(news=rows))
    assert (first.id, first.text, first.meta) == (7, TEXT, {"Date": "2026-03-04"})
    assert (second.id, second.place) == (8, f"{name}, row 6")


def test_every_visible_sheet_with_a_text_is_read(read, caplog):
    sheets = {name: [["text"], [name]] for name in ("one", "hidden", "two")}
    items = read("a.xlsx", workbook(about=[["Made in March"]], **sheets))
    assert [each.text for each in items] == ["one", "two"]
    assert "a.xlsx, sheet about is left out" in caplog.text
    assert "--text-field" in read("a.xlsx", workbook(news=[["id", "words"], [1, "Go."]]))[0].cause


def parquet(rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.parquet", "download"])
def test_parquet(read, name):
    more = {"at": datetime(2026, 3, 4, 9, tzinfo=UTC), "score": float("nan"), "tags": ["a"]}
    row, failure = read(name, parquet([{"id": 1, "text": TEXT, **more}, {"id": 2}]))
    assert (row.id, row.text) == (1, TEXT)
    assert row.meta == {"at": "2026-03-04T09:00:00Z", "score": None, "tags": ["a"]}
    assert failure.place == f"{name}, row 2"


def test_parquet_names_its_extra(read, monkeypatch):
    content = parquet([{"text": TEXT}])
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "[parquet]" in read("a.parquet", content)[0].cause


def test_wordpress_api(read, caplog):
    post = {
        "id": 1,
        "date": "2026-03-04T10:00:00",
        "date_gmt": "2026-03-04T09:00:00",
        "title": {"rendered": "Fish &#038; chips"},
        "content": {"rendered": "<p>Go.</p>\n<p>Stay.</p>", "protected": False},
    }
    hidden = [post | {"status": "draft"}, post | {"content": {"rendered": "", "protected": True}}]
    (item,) = read("a.json", json.dumps([post, *hidden]))
    assert item.text == "Go.\n\nStay."
    assert (item.meta["title"], item.meta["date"]) == ("Fish & chips", "2026-03-04T09:00:00Z")
    assert "left out 2 of its posts" in caplog.text


def test_wordpress_export(read):
    def item(name, **fields):
        tags = "".join(f"<wp:{key}>{value}</wp:{key}>" for key, value in fields.items())
        tags += "<wp:comment><wp:comment_content>A long comment</wp:comment_content></wp:comment>"
        return f"<item><content:encoded>{name}</content:encoded>{tags}</item>"

    items = [
        item("Public", status="publish", post_password="", post_date_gmt="2026-03-04 09:00:00"),
        *(item(status, status=status) for status in ("draft", "pending", "future", "trash")),
        item("Locked", status="publish", post_password="x"),
        item("Message", status="publish", post_type="feedback"),
        item("Photo", status="inherit", post_type="attachment"),
    ]
    names = 'xmlns:wp="http://wordpress.org/export/1.2/" '
    names += 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    (post,) = read("a.xml", f'<rss version="2.0" {names}><channel>{"".join(items)}</channel></rss>')
    assert (post.text, post.meta) == ("Public", {"date": "2026-03-04T09:00:00Z"})


@pytest.mark.parametrize(
    ("header", "texts"),
    [("post_status,post_content", "A"), ("Status,Content,Permalink", "A"), ("status,text", "AB")],
)
def test_only_a_blogs_status_leaves_rows_out(read, header, texts):
    assert [each.text for each in read("a.csv", f"{header}\npublish,A,\ndraft,B,")] == list(texts)


def test_json_feed(read):
    item = {"id": "a", "url": "https://a.example/1", "content_html": "<p>Go.</p>"}
    item |= {"content_text": "", "date_published": "2026-03-04T10:00:00+01:00"}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Courier", "items": [item]}
    (found,) = read("a.json", json.dumps(feed))
    assert (found.id, found.text, found.link) == ("a", "Go.", "https://a.example/1")
    assert (found.meta["feed"], found.meta["date"]) == ("Courier", "2026-03-04T09:00:00Z")


@pytest.mark.parametrize(
    "text", ["1 <p < 2 &c.  so\r\n", "<laughs> AT&T; <ada@a.example>", "[a b=c]", "A <script> tag."]
)
def test_a_field_without_html_is_left_alone(read, text):
    assert read("a.jsonl", json.dumps({"text": text}))[0].text == text


def test_html_that_was_escaped(read):
    text = "&lt;p&gt;&amp;quot;Go.&amp;quot;&lt;/p&gt;&lt;p&gt;No.&lt;/p&gt;"
    assert read("a.jsonl", json.dumps({"text": text}))[0].text == '"Go."\n\nNo.'
