"""What an edition adds to a book."""

import pytest

from spacy_quotes.io.reading.formats.page import extract_article

GUTENBERG = """The Project Gutenberg eBook of The Quay

Title: The Quay

Author: A. Marsh

*** START OF THE PROJECT GUTENBERG EBOOK THE QUAY ***

Produced by Volunteers

THE QUAY

by A. Marsh

“Go,”[1] said Ada.

[Footnote 1: So in the [first] edition.]

She went.

*** END OF THE PROJECT GUTENBERG EBOOK THE QUAY ***

“Project Gutenberg” is a registered trademark.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_gutenbergs_text(read, line_end):
    (book,) = read("a.txt", GUTENBERG.replace("\n", line_end))
    assert book.text.split() == "“Go,” said Ada. She went.".split()  # noqa: SIM905
    assert book.meta == {"title": "The Quay", "author": "A. Marsh"}


def test_gutenbergs_page_and_epub(read, epub):
    html = "".join(f"<p>{each}</p>" for each in GUTENBERG.split("\n\n") if "Footnote" not in each)
    html = html.replace("[1]", '<a href="#n">[1]</a>')
    page = extract_article(*read("a.html", html))
    assert page.text == read("a.epub", epub(html))[0].text == "“Go,” said Ada.\n\nShe went."


@pytest.mark.parametrize(
    "matter",
    [
        "<h1>The Quay</h1><p>A. Marsh</p><p>Tern Press</p>",
        "<p>© 1911 Tern Press. All rights reserved.</p>",
        "<h2>Praise for The Quay</h2><p>“A triumph,” wrote Paula Zane.</p>",
        '<section epub:type="dedication"><p>For Jonas</p></section>',
        '<h2>Contents</h2><p><a href="part%201.xhtml">One</a></p>',
        "<h2>Notes</h2><p>Professor Hale doubts this.</p>",
    ],
)
def test_front_and_back_matter(read, epub, matter):
    assert read("a.epub", epub(matter, "<p>“Go.”</p>", matter))[0].text == "“Go.”"


def test_notes_are_found_by_their_links(read, epub):
    text = '<p>“Go,”<a id="r" href="part%201.xhtml#n"><sup>1</sup></a> he said.</p>'
    note = '<p><a id="n" href="part%200.xhtml#r"><sup>1</sup></a> Hale doubts this.</p><p>End.</p>'
    assert read("a.epub", epub(text, note))[0].text == "“Go,” he said.\n\nEnd."


def test_a_book_with_a_chapter_missing(read, epub, caplog):
    book = epub("One", "Two", rename=lambda name: name.replace("part 0", "lost"))
    assert read("a.epub", book)[0].text == "Two"
    assert "without book/text/part 0.xhtml" in caplog.text


CONTENTS = (
    '<nav epub:type="toc"><a href="text/part%200.xhtml">Ebb</a>'
    '<a href="text/part%201.xhtml#b">Flood</a></nav>'
)


@pytest.mark.parametrize(
    ("parts", "extra", "expected"),
    [
        (["<p>A</p>", '<p>B</p><p id="b">C</p>'], {"book/nav.xhtml": CONTENTS}, "Ebb A, Flood C"),
        (["<h2>I</h2><h3>Ebb</h3>A", "<h2>II</h2>B"], {}, "I: Ebb I, II I"),
        (["<p>A</p>", "<p>B</p>"], {}, "None A, None B"),
    ],
    ids=["contents", "headings", "files"],
)
def test_chapters(read, epub, parts, extra, expected):
    (book,) = read("a.epub", epub(*parts, extra=extra))
    assert ", ".join(f"{title} {book.text[at]}" for title, at in book.chapters) == expected


def test_a_title_page_goes_up_to_the_first_chapter(read):
    more = "A Tale of the Sea\n\nAUTHOR OF “THE MILL”\n\nCONTENTS\n\nCHAPTER I\n\nCHAPTER II\n\n"
    (book,) = read("a.txt", GUTENBERG.replace("“Go,”", more + "CHAPTER I\n\n“Go,”"))
    assert book.text.startswith("CHAPTER I\n\n“Go,”")


def test_a_chapter_is_not_taken_for_matter_by_its_name(read, epub):
    chapters = [
        "<p>It began on a Tuesday.</p>",
        "<h2>Cover</h2><p>They hid.</p>",
        "<p>It went on.</p>",
    ]
    chapters += ["<p>He said “All rights reserved,” and left.</p>", "<h2>Notes</h2><p>“Go.”</p>"]
    assert len(read("a.epub", epub(*chapters))[0].text.split("\n\n")) == 7
