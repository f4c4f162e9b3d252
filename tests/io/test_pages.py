"""A page gives its whole article and nothing else, however the site builds it."""

import pytest

from spacy_quotes.evaluation.extractors import LAYOUTS, NOISE, page
from spacy_quotes.io.documents import Document
from spacy_quotes.io.reading.formats.page import extract_article

ARTICLE = [
    "The harbour board met on Tuesday to discuss the future of the old fish market, which has "
    "stood empty since the storms of last winter.",
    "Traders have been working from stalls in the station car park, where takings are down by a "
    "third on the previous year.",
    "A survey of the building found rot in most of the beams, and the cost of repair has been put "
    "at two million pounds.",
    "Councillors will vote next month on whether to borrow the money, sell the site, or knock the "
    "building down.",
    "“We will never ever sell it to them,” said Board Chair Ottoline Speke.",
]
A, B, C, D, QUOTE = (f"<p>{each}</p>" for each in ARTICLE)
OTHER = f"<p>“{NOISE} has ruined us,” said a baker about the cost of the closure to her.</p>"
BODIES = {
    "parts with other names": f'<main><section class="top">{A}{B}{C}</section>'
    f'<div class="newsletter">{OTHER}</div><section class="rest">{D}{QUOTE}</section></main>',
    "two article tags": f"<main><article>{A}{B}{C}</article><article>{D}{QUOTE}</article></main>",
    "a hidden half": f'<div class="story-body">{A}{B}{C}</div><div>Advertisement</div>'
    f'<div class="story-body-more" style="display:none">{D}{QUOTE}</div>',
    "classes like a box's": f'<div class="post has-sidebar"><div>{A}{B}{C}</div></div>'
    f'<div class="post share-enabled"><div>{D}{QUOTE}</div></div>',
    "the next story": f"<article>{A}{B}{C}{D}{QUOTE}</article>"
    f'<div><article><h2><a href="/z">{NOISE}</a></h2>{OTHER}</article></div>',
    "comments": f'<article>{A}{B}{C}{D}{QUOTE}</article><div id="comments">{OTHER}</div>',
    "an unmarked teaser": f'<article>{A}{B}<div><h4><a href="/z">{NOISE}</a></h4>{OTHER}</div>'
    f"{C}{D}{QUOTE}</article>",
    "a post at the end": f"<article><div>{A}{B}{C}{D}</div><div><blockquote>{QUOTE}</blockquote>",
    "a quote that is a link": f"<article>{A}{B}{C}{D}"
    + QUOTE.replace("“", '<a href="/s">“').replace("”", "”</a>"),
    "a quote at the side": f"<article>{A}{B}{C}{D}<aside><blockquote>{QUOTE}</blockquote></aside>",
    "a pull quote": f"<article>{A}<blockquote>“We will never ever sell it”<cite>{NOISE}</cite>"
    f"</blockquote>{B}{C}{D}{QUOTE}</article>",
    "a linked heading": f'<article>{A}{B}{C}<div><h2><a href="#t">Traders</a></h2>{D}{QUOTE}</div>',
    "an expert": f'<article>{A}{B}{C}{D}<div class="expert-comment">{QUOTE}</div></article>',
    "a live blog": "".join(f"<article><div>{each}</div></article>" for each in (A, B, C, D, QUOTE)),
    "a table": f'<table><tr><td><a href="/">{NOISE}</a><td>{"<br><br>".join(ARTICLE)}</table>',
}
PAGES = {name: page(name, ARTICLE) for name in LAYOUTS} | {
    name: f'<html><body><nav><a href="/">{NOISE}</a></nav>{body}' for name, body in BODIES.items()
}


@pytest.mark.parametrize("name", PAGES)
def test_layout(name):
    text = extract_article(Document("a", "a", PAGES[name])).text
    assert [each.removeprefix("> ") for each in text.split("\n\n")] == ARTICLE


def test_the_time_of_publication():
    html = f'<meta property="article:published_time" content="2026-03-03T23:30-05:00">{A}'
    assert extract_article(Document("a", "a", html)).meta["date"] == "2026-03-04T04:30:00Z"
