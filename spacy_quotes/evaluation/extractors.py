"""Which way of finding a page's article keeps its quotes whole.

Articles are set in layouts that news sites use. A quote is kept if its whole paragraph is in the
extracted text, word for word. Run it as `python -m spacy_quotes.evaluation.extractors FILE`, on
JSON Lines whose objects have `text`, with the extractors to compare installed.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable
from html import escape, unescape
from importlib import import_module
from pathlib import Path

import typer

from ..io.documents import Document
from ..io.reading.formats.page import extract_article
from ..io.reading.markup.article import article_blocks
from ..io.reading.markup.blocks import blocks_of
from ..io.reading.markup.parsing import parse
from ..io.reading.markup.text import joined

# Whatever is not the article has this word in it.
NOISE = "Zzyzx"
_TEASER = f'<a href="/z">{NOISE} council faces new questions over the cost of its harbour plan</a>'
_BLURB = f"{NOISE} residents have been waiting for years, and many of them say that it is too late."
_PAGE = f"""<!doctype html><html><head><meta charset="utf-8"><title>News</title></head><body>
<header><nav><a href="/">{NOISE}</a> <a href="/sport">Sport</a></nav></header><main>%s</main>
<aside><h2>Most read</h2><ul><li>{_TEASER}</li><li>{_TEASER}</li></ul></aside>
<footer><p>{NOISE} Media. All rights reserved.</p></footer></body></html>"""
_NAME = re.compile(r"\b[A-Z][a-z]+ [A-Z][a-z]+\b")
_QUOTE = re.compile(r"[“\"].{10,}?[”\"]")

Layout = Callable[[list[str]], str]


def _plain(paragraphs: list[str]) -> str:
    return "".join(f"<p>{each}</p>" for each in paragraphs)


def _names_in(markup: str) -> Layout:
    return lambda own: f"<article>{_plain([_NAME.sub(markup, each) for each in own])}</article>"


def _with_inset(markup: str) -> Layout:
    return lambda own: f"<article>{_plain(own[:2])}{markup}{_plain(own[2:])}</article>"


def _quotes_in(markup: str) -> Layout:
    def layout(own: list[str]) -> str:
        parts = ((markup if each[0] in '“"' else "<p>%s</p>") % each for each in own)
        return f"<article>{''.join(parts)}</article>"

    return layout


def _split(own: list[str]) -> str:
    halves = own[: len(own) * 2 // 3], own[len(own) * 2 // 3 :]
    parts = (f'<div class="row"><div class="entry-content">{_plain(h)}</div></div>' for h in halves)
    return f'<div class="ad">{NOISE} advertisement</div>'.join(parts)


LAYOUTS: dict[str, Layout] = {
    "plain": _names_in(r"\g<0>"),
    "line breaks": lambda own: f'<div class="story">{"<br><br>".join(own)}</div>',
    "a box a paragraph": lambda own: "".join(f'<div class="text"><p>{p}</p></div>' for p in own),
    "split": _split,
    "buttons": _names_in(r'<button class="popover">\g<0></button>'),
    "marked names": _names_in(r'<span class="author"><time>\g<0></time></span>'),
    "hover cards": _names_in(
        r'<span class="rollover"><a href="/p">\g<0></a>'
        f'<span class="rollover-box">{_TEASER}</span></span>'
    ),
    "block quotations": _quotes_in("<figure><blockquote><p>%s</p></blockquote></figure>"),
    "embedded posts": _quotes_in(
        '<div class="embed social"><blockquote class="twitter-tweet"><p>%s</p></blockquote></div>'
    ),
    "teaser link": _with_inset(f"<p><b>Read more:</b> {_TEASER}</p>"),
    "teaser box": _with_inset(
        f'<div class="related-story"><h3>{_TEASER}</h3><p>{_BLURB}</p></div>'
    ),
    "caption": _with_inset(f'<figure><img src="a"><figcaption>{_BLURB}</figcaption></figure>'),
}


def page(layout: str, paragraphs: list[str]) -> str:
    return _PAGE % LAYOUTS[layout]([escape(each, quote=False) for each in paragraphs])


def _newspaper(html: str) -> str:
    article = import_module("newspaper").Article("https://a.example/", fetch_images=False)
    return article.download(input_html=html).parse().text


def _readability(html: str) -> str:
    return re.sub("<[^>]*>", " ", unescape(import_module("readability").Document(html).summary()))


def _justext(html: str) -> str:
    justext = import_module("justext")
    paragraphs = justext.justext(html, justext.get_stoplist("English"))
    return "\n".join(each.text for each in paragraphs if not each.is_boilerplate)


EXTRACTORS: dict[str, Callable[[str], str | None]] = {
    "spacy-quotes": lambda html: extract_article(Document("", "", html)).text,
    "spacy-quotes on readability-lxml": lambda html: joined(
        article_blocks(blocks_of(parse(html)), _readability(html))
    )[0],
    "trafilatura": lambda html: import_module("trafilatura").extract(html, favor_recall=True),
    "readability-lxml": _readability,
    "resiliparse": lambda html: import_module("resiliparse.extract.html2text").extract_plain_text(
        html, main_content=True
    ),
    "newspaper4k": _newspaper,
    "justext": _justext,
}


def compare(articles: Path, count: int = 20) -> None:
    """Print each extractor's share of quotes kept, and of pages with something else in the text."""
    rows = map(json.loads, articles.read_bytes().splitlines())
    texts = ([line.strip() for line in row["text"].splitlines() if line.strip()] for row in rows)
    chosen = [own for own in texts if len(own) > 3 and any(map(_QUOTE.search, own))][:count]
    pages = [(name, page(name, own), own) for name in LAYOUTS for own in chosen]
    total = sum(bool(_QUOTE.search(each)) for _, _, own in pages for each in own)
    print(f"{len(pages)} pages, {total} paragraphs with quotes")
    for extractor, extract in EXTRACTORS.items():
        lost: Counter[str] = Counter()
        noisy: Counter[str] = Counter()
        for layout, html, own in pages:
            text = _bare(extract(html) or "")
            lost[layout] += sum(_bare(each) not in text for each in own if _QUOTE.search(each))
            noisy[layout] += NOISE in text
        kept, noise = 1 - lost.total() / total, noisy.total() / len(pages)
        print(f"{extractor}: {kept:.1%} kept, {noise:.1%} noisy", dict(+lost), dict(+noisy))


def _bare(text: str) -> str:
    return re.sub(r"\W+", "", text)


if __name__ == "__main__":
    typer.run(compare)
