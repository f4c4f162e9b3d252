from html import escape

import pytest

from spacy_quotes.io.errors import InputError
from spacy_quotes.io.reading.formats.page import extract_article
from spacy_quotes.io.reading.markup.text import html_to_text

ARTICLE = """<!doctype html><html><head><title>Bridge closes</title></head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article><p>Mayor Inès Calloway closed the harbour bridge on Monday, hours after
divers found cracks in <a href="/piers">two of its piers</a>.</p>
<p>&ldquo;It is <em>not</em> safe,&rdquo; she said. <q>I will not ask anyone to drive over it
until I would take my own children across.</q></p><p>“No.”</p>
<p>Tomas Okafor, the chief engineer, said the repairs would take at least six weeks.</p></article>
<footer>All rights reserved</footer></body></html>"""


def rss(*items):
    body = "".join(f"<item>{item}</item>" for item in items)
    return f'<rss version="2.0"><channel><title>Courier</title>{body}</channel></rss>'


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One\n  <b>t</b>wo</p><p>Three<br>four", "One two\n\nThree\nfour"),
        ("<q>He said <q>no</q></q>", "“He said ‘no’”"),
        ("A<script>b()</script><!-- c --><style>d</style>&nbsp;e&shy;f", "A ef"),
        ('Said<a epub:type="noteref"><sup>1</sup></a> he', "Said he"),
        (
            "<p>Go.<sup>12</sup> said<sup>3</sup> he, 2<sup>8</sup> m<sup>2</sup>",
            "Go. said he, 2⁸ m²",
        ),
        ("One\n\n<b>Two</b> <laughs> a <b and c> d", "One\n\nTwo <laughs> a <b and c> d"),
        ('[caption id="a"]<img src="b"> A bridge[/caption]Go [sic]', "Go [sic]"),
        ("<blockquote>One<br>two<p>Three</p><cite>Ada</cite>", "> One two\n\n> Three\n\n— Ada"),
        ("<blockquote><p>— Go.</p></blockquote>", "> — Go."),
        ('<p>said <a>Ada</a><div class="card">Baker</div>, a baker.</p>', "said Ada, a baker."),
        (
            '<p>said <span class="tooltip">Ada<span class="tooltip-text">Hi</span></span>.',
            "said Ada.",
        ),
        ('<p>said <span class="hovercard">Ada</span><span hidden>Hi</span>.', "said Ada."),
        ("<b>Use</b> a <script> tag <!-- so", "Use a <script> tag <!-- so"),
        ('Said: <span class="hover:red">' + "no " * 16 + "</span>so", "Said: " + "no " * 16 + "so"),
        ('Ada.<a class="_idFootnoteLink" href="#f">1</a> <del>Not</del> so', "Ada. so"),
        ("<div>We will not\n\nbe\nmoved.\n\nNo.</div>", "We will not be moved.\n\nNo."),
        ("<pre>One\n\nTwo</pre>", "One\n\nTwo"),
        ("<html><body>One</body></html><p>Two", "One\n\nTwo"),
        pytest.param("<div>" * 2000 + "Deep", "Deep", id="deep"),
    ],
)
def test_text_of_html(html, text):
    assert html_to_text(html) == text


def test_a_page_gives_its_article(read):
    article = extract_article(*read("a.html", ARTICLE))
    assert article.meta["title"] == "Bridge closes"
    assert article.text.split("\n\n")[:3] == [
        "Mayor Inès Calloway closed the harbour bridge on Monday, hours after divers found cracks "
        "in two of its piers.",
        "“It is not safe,” she said. “I will not ask anyone to drive over it until I would take my "
        "own children across.”",
        "“No.”",
    ]
    assert article.text.endswith("six weeks.")


@pytest.mark.parametrize("chapters", [4, 300])
def test_a_book_on_one_page_keeps_every_paragraph(read, chapters):
    line = "<p>“We sail at dawn, whatever the harbour master thinks of it,” said Ada.</p>"
    line += "<p>“No.”</p>"
    html = f'<div class="chapter"><h2>Chapter</h2>{line * 10}</div>' * chapters
    text = extract_article(*read("a.html", html)).text
    assert text.count("We sail") == text.count("No.") == 10 * chapters


def test_control_characters_in_a_page(read):
    article = extract_article(*read("a.html", "<p><q>Go</q>&#1; he\x0b said&#xFFFF;</p>"))
    assert article.text == "“Go” he said"


def test_a_page_without_text(read):
    with pytest.raises(InputError, match="JavaScript"):
        extract_article(*read("a.html", '<div id="app"></div><script>start()</script>'))


@pytest.mark.parametrize("name", ["a.epub", "download"])
def test_a_book_in_reading_order(read, epub, name):
    (book,) = read(name, epub("<h1>I</h1><p>“Go,” said Inès.</p>", "<p>He went.</p>"))
    assert book.text == "I\n\n“Go,” said Inès.\n\nHe went."
    assert book.meta == {"title": "The Quay", "author": "A. Marsh"}


@pytest.mark.parametrize(
    "number",
    [
        '<a epub:type="noteref z3998:note">1</a>',
        '<span role="doc-pagebreak">12</span>',
        '<span class="left pagenum"><a id="p12"/>[Pg 12]</span>',
    ],
)
def test_page_and_footnote_numbers_stay_out_of_a_quote(read, epub, number):
    paragraph = f"<p>“We sail{number} at dawn,” said Ada.</p>"
    (book,) = read("a.epub", epub(paragraph))
    page = extract_article(*read("a.html", paragraph))
    assert book.text == page.text == "“We sail at dawn,” said Ada."


def test_cdata_in_a_book_is_text(read, epub):
    chapter = "<style><![CDATA[p {}]]></style><p><![CDATA[“Fish & <chips>,”]]> she said.</p>"
    assert read("a.epub", epub(chapter))[0].text == "“Fish & <chips>,” she said."


@pytest.mark.parametrize(
    "rename",
    [lambda name: f"The Quay/{name}", lambda name: name.replace("/", "\\"), str.upper],
    ids=["in a folder", "backslashes", "capitals"],
)
def test_a_book_that_was_zipped_by_hand(read, epub, rename):
    assert read("a.epub", epub("One", "Two", rename=rename))[0].text == "One\n\nTwo"


def test_a_package_as_people_write_it(read, epub):
    package = (
        "<package><title>The\xa0Cafe\u0301\n  on the Quay</title><title>A Novel</title>"
        "<creator>A. Marsh</creator><creator>B. Quill</creator><date> </date>"
        '<item id="a" href="caf%C3%A9.xhtml#top"/><itemref idref="a"/></package>'
    )
    files = {"book/package.opf": package, "book/cafe\u0301.xhtml": "<p>Words.</p>"}
    (book,) = read("a.epub", epub(extra=files))
    assert book.text == "Words."
    assert book.meta == {"title": "The Café on the Quay", "author": "A. Marsh; B. Quill"}


def test_books_that_cannot_be_read(read, epub):
    lock = '<encryption><CipherReference URI="book/text/part%200.xhtml"/></encryption>'
    assert "DRM" in read("a.epub", epub("x", extra={"META-INF/encryption.xml": lock}))[0].cause
    assert "damaged" in read("a.epub", epub("x")[:200])[0].cause
    assert "not XML" in read("a.epub", epub("x", extra={"book/package.opf": ""}))[0].cause
    assert "no text" in read("a.epub", epub('<img src="1.png"/>'))[0].cause


@pytest.mark.parametrize(
    "description",
    [
        "“Fish &amp; chips,” said Inès.",
        "&ldquo;Fish & chips,&rdquo; said In&egrave;s.",
        "&#147;Fish &amp; chips,&#148; said In&#232;s.",
        escape("<p>&ldquo;Fish &amp; chips,&rdquo; said <b>Inès</b>.</p>"),
        "<![CDATA[<p>&amp;#8220;Fish &amp;amp; chips,&amp;#8221; said Inès.</p>]]>",
    ],
)
def test_entities_in_feeds(read, description):
    (item,) = read("a.xml", rss(f"<description>{description}</description>"))
    assert item.text == "“Fish & chips,” said Inès."


def test_references_that_xml_forbids(read):
    (item,) = read("a.xml", rss("<title>Go &#55357;&#xDE00;&#xD800;&#99999999999;&#1;on</title>"))
    assert item.text == "Go 😀 on"


def test_a_long_entity_is_not_unpacked(read):
    doctype = f'<?xml version="1.0"?>\n<!DOCTYPE rss [\n<!ENTITY a "{"x" * 9000}">\n]>\n'
    (item,) = read("a.xml", doctype + rss(f"<description>{'&a;' * 99}</description>"))
    assert len(item.text) < 1000


def test_atom_prefers_content_and_keeps_the_metadata(read):
    (item,) = read(
        "download",
        """<feed xmlns="http://www.w3.org/2005/Atom"><title>Courier</title><entry>
        <id>urn:story:1</id><title>Bridge</title><link href="https://courier.example/1"/>
        <updated>2025-03-03T09:00:00+01:00</updated><summary>Short.</summary>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One.</p><p>Two.</p></div>
        </content></entry></feed>""",
    )
    assert (item.id, item.text) == ("urn:story:1", "One.\n\nTwo.")
    assert item.meta == {
        "title": "Bridge",
        "date": "2025-03-03T08:00:00Z",
        "link": "https://courier.example/1",
        "feed": "Courier",
    }


def test_an_id_that_another_feed_could_have_gives_way_to_the_link(read):
    (item,) = read("a.xml", rss("<guid>1</guid><link>https://courier.example/1</link>"))
    assert item.id == "https://courier.example/1"


def test_a_feed_that_is_cut_off_keeps_its_whole_items(read):
    whole, failure = read("a.xml", rss("<title>One</title>", "<title>Two words</title>")[:-36])
    assert whole.text == "One"
    assert "cut off" in failure.cause


@pytest.mark.parametrize("content", [ARTICLE, "", "<urlset/>"], ids=["page", "empty", "other"])
def test_what_is_no_feed(read, content):
    assert "not an RSS or Atom feed" in read("a.xml", content)[0].cause


def test_a_feed_cannot_include_a_local_file(read, tmp_path):
    (tmp_path / "notes").write_text("private")
    doctype = f'<!DOCTYPE rss [<!ENTITY notes SYSTEM "{(tmp_path / "notes").as_uri()}">]>'
    (item,) = read("a.xml", doctype + rss("<description>Read &notes;</description>"))
    assert item.text.startswith("Read")
    assert "private" not in item.text
