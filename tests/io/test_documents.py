"""Word, PDF, Markdown, and text that was copied from printed pages."""

import io
import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from reportlab.pdfgen.canvas import Canvas

from spacy_quotes.io import limits

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def chapters(document):
    return [(title, document.text[start:].split("\n")[0]) for title, start in document.chapters]


@pytest.fixture
def word():
    document = docx.Document()
    document.sections[0].header.add_paragraph("Draft of March")
    document.add_heading("One")
    paragraph = document.add_paragraph("“We ")
    paragraph._p.append(
        parse_xml(f"<w:del {NAMESPACE}><w:r><w:delText>go</w:delText></w:r></w:del>")
    )
    paragraph._p.append(parse_xml(f"<w:ins {NAMESPACE}><w:r><w:t>stay</w:t></w:r></w:ins>"))
    paragraph.add_run(" not").font.hidden = True
    field = f"<w:fldSimple {NAMESPACE}><w:r><w:t>,” said</w:t></w:r></w:fldSimple>"
    paragraph._p.append(parse_xml(field))
    paragraph.add_run(" <Inès>.").bold = True
    document.add_heading("Two")
    document.add_paragraph("We are sorry.", "Quote")
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.docx", "download"])
def test_word(read, word, name):
    (found,) = read(name, word)
    assert found.text == "One\n\n“We stay,” said <Inès>.\n\nTwo\n\n> We are sorry.\n\nIn a cell."
    assert chapters(found) == [("One", "One"), ("Two", "Two")]


def test_a_word_file_that_cannot_be_read(read, word, monkeypatch):
    assert "the Word file is damaged" in read("a.docx", word[:3000])[0].cause
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    assert "over the limit" in read("a.docx", word)[0].cause


def pdf(*pages, **options):
    """A line's leading spaces indent it, and an empty line is a gap."""
    canvas = Canvas(file := io.BytesIO(), **options)
    for number, lines in enumerate(pages, 1):
        for row, line in enumerate(lines):
            canvas.drawString(72 + 20 * line.startswith(" "), 700 - 14 * row, line.strip())
        if lines:
            canvas.drawString(72, 780, "Harbour Courier")
            canvas.drawString(300, 40, f"Page {number}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.pdf", "download"])
def test_pdf(read, name):
    first = [
        "The mayor closed the well-known bridge after an inspec-",
        "tion of the piers by its engineer, the long-serving Tom Wro-",
        "bel, who had warned the council about them last spring.",
        " “It is not safe for anyone who wants to cross,” she said.",
        " “No.”",
        "",
        "“The steel is corroded all the way and the bearings have",
    ]
    second = ["failed,” said a man from a firm in the north, an Oslo-", "based one."]
    assert read(name, pdf(first, second))[0].text.split("\n\n") == [
        "The mayor closed the well-known bridge after an inspection of the piers by its engineer, "
        "the long-serving Tom Wrobel, who had warned the council about them last spring.",
        "“It is not safe for anyone who wants to cross,” she said.",
        "“No.”",
        "“The steel is corroded all the way and the bearings have failed,” said a man from a firm "
        "in the north, an Oslo-based one.",
    ]


def test_pdfs_that_cannot_be_read(read):
    assert "no text layer" in read("a.pdf", pdf([]))[0].cause
    assert "password" in read("a.pdf", pdf(["Go."], encrypt="secret"))[0].cause


@pytest.mark.parametrize(
    "page_break",
    ["\n\n12\n\n", "\nTHE COURIER\n12\n", "\nPage 2 of 9\n\fThe Courier 4 March\n", "\f"],
)
def test_a_sentence_across_a_page_break(read, page_break):
    before, after = "“The steel is corroded and the bearings have", "failed,” the ofﬁcer said."
    whole = "“The steel is corroded and the bearings have failed,” the officer said."
    assert read("a.txt", before + page_break + after)[0].text == whole


@pytest.mark.parametrize(
    "text",
    [
        "It ended.\n\n2\n\nThe next day came.\n",
        "The results of the count were these\n12\nAda Marsh\n",
        "The number of those who lost their homes was\n1200\nand it would rise.",
        "We sail to-\nmorrow.\n" + textwrap.fill("The tide turns at six. " * 400),
    ],
    ids=["chapter", "list", "figure", "book"],
)
def test_other_text_is_left_alone(read, text):
    assert read("a.txt", text)[0].text == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("“Go,”[^1] said *Ada*. <laughs>\n\n[^1]: A note.", "“Go,” said Ada. <laughs>"),
        ("![A bridge](a.png)\n\n    “Go\nnow.”\n\n```\nsay('x')\n```", "“Go now.”"),
        ('2024. That was it. {{< figure caption="No" >}}', "2024. That was it."),
        ("**ADA:** Go.\n**BO:** No.", "ADA: Go.\nBO: No."),
        ("> We are\n> sorry.\n>\n> — Oren Valdis", "> We are sorry.\n\n— Oren Valdis"),
        ("---\n“Go.”\n\n---\nNo.", "“Go.”\n\nNo."),
    ],
)
def test_markdown(read, written, text):
    assert read("a.md", written)[0].text == text


@pytest.mark.parametrize(
    "front", ['---\ntitle: "T"\ndate: 2026-03-04\n---', '+++\ntitle = "T"\ndate = 2026-03-04\n+++']
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_front_matter(read, front, line_end):
    (found,) = read("a.md", f"{front}\n# One\nGo.\n# Two\nNo.".replace("\n", line_end))
    assert found.meta == {"title": "T", "date": "2026-03-04"}
    assert chapters(found) == [("One", "One"), ("Two", "Two")]


def test_a_draft_is_left_out(read):
    assert read("a.md", "---\ndraft: true\n---\nGo.") == []


def test_no_line_of_prose_is_taken_for_a_running_head(read):
    first = "The council has had a long report about the quay from"
    second = "Ada Marsh of the harbour board, who said that the short-\nand long-term risk is high."
    text = read("a.txt", f"{first}\n1\n\f{second}")[0].text
    assert text.split() == f"{first} {second}".split()
    script = "\f".join(["ADA MARSH\nGo now.\nBO LIND\nNo.\nADA MARSH\nYes, go.\nBO LIND\nNo."] * 4)
    assert read("a.txt", script)[0].text.count("ADA MARSH") == 8
