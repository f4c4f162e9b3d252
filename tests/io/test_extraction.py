from types import SimpleNamespace

from spacy_quotes.io.extraction import extract
from spacy_quotes.io.reading.inputs import Inputs
from spacy_quotes.io.reading.options import ReadOptions
from spacy_quotes.io.writing.formats import FORMATS
from spacy_quotes.io.writing.journal import Journal
from spacy_quotes.io.writing.output import open_output

QUIET = SimpleNamespace(skipped=lambda: None, finished=lambda record, bytes_read: None)


def engine(items):
    return ({"format": 1, "id": item.id, "text": item.text} for item in items)


def feed(*numbers):
    items = "".join(f"<item><link>/{n}</link><title>Short</title></item>" for n in numbers)
    return 200, {}, f'<rss version="2.0"><channel>{items}</channel></rss>'.encode()


def test_a_moving_feed_has_each_article_fetched_once(site, tmp_path):
    url, path = site.serve("/feed", feed(2, 1), feed(3, 2)), tmp_path / "out.jsonl"
    for n in (1, 2, 3):
        site.serve(f"/{n}", (200, {}, b"Whole %d" % n))
    for _ in range(2):
        inputs = Inputs([url], ReadOptions(allow_private=True))
        with open_output(path, FORMATS["jsonl"], resume=True) as output:
            extract(inputs, engine, output, QUIET, fetch_articles=True)
    assert [record["text"] for record in Journal(path)] == ["Whole 2", "Whole 1", "Whole 3"]
    assert [each.path for each in site.requests] == ["/feed", "/2", "/1", "/feed", "/3"]
