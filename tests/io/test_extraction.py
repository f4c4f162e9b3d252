"""A feed that is read again and again, as from cron."""

from types import SimpleNamespace

import pytest

from spacy_quotes.io.correcting import Corrections
from spacy_quotes.io.documents import Failure
from spacy_quotes.io.extraction import extract
from spacy_quotes.io.reading.inputs import Inputs
from spacy_quotes.io.reading.options import ReadOptions
from spacy_quotes.io.writing.formats import FORMATS
from spacy_quotes.io.writing.journal import Journal
from spacy_quotes.io.writing.output import open_output

QUIET = SimpleNamespace(skipped=lambda: None, finished=lambda record, bytes_read: None)


def engine(items):
    for item in items:
        if isinstance(item, Failure):
            yield item.to_record()
        else:
            yield {"format": 1, "id": item.id, "text": item.text, "fingerprint": item.fingerprint}


def feed(*numbers, **headers):
    items = "".join(f"<item><link>/{n}</link><title>Short</title></item>" for n in numbers)
    return 200, headers, f'<rss version="2.0"><channel>{items}</channel></rss>'.encode()


@pytest.fixture
def run(site, tmp_path):
    for n in (1, 2, 3):
        site.serve(f"/{n}", (200, {"Content-Type": "text/html"}, b"Whole %d" % n))

    def run(url):
        inputs, path = Inputs([url], ReadOptions(allow_private=True)), tmp_path / "out.jsonl"
        with open_output(path, FORMATS["jsonl"], resume=True) as output:
            extract(inputs, engine, output, QUIET, Corrections(), fetch_articles=True)
        return [record.get("text", "failed") for record in Journal(path)]

    return run


def asked(site):
    return [each.path for each in site.requests if each.path != "/robots.txt"]


def test_a_moving_feed_has_each_article_fetched_once(site, run):
    url = site.serve("/feed", feed(2, 1), feed(3, 2))
    run(url)
    assert run(url) == ["Whole 2", "Whole 1", "Whole 3"]
    assert asked(site) == ["/feed", "/2", "/1", "/feed", "/3"]


def test_an_unchanged_feed_is_not_downloaded_again(site, run, tmp_path):
    url = site.serve("/feed", feed(1, ETag='"a"'), (304, {}, b""), (304, {}, b""), feed(1))
    for _ in range(3):
        assert run(url) == ["Whole 1"]
    (tmp_path / "out.jsonl").unlink()
    assert run(url) == ["Whole 1"]
    conditions = [each.headers["If-None-Match"] for each in site.requests if each.path == "/feed"]
    assert conditions == [None, '"a"', '"a"', None]


def test_a_feed_with_a_failure_is_downloaded_again(site, run):
    site.serve("/1", (403, {}, b""), (200, {"Content-Type": "text/html"}, b"Whole 1"))
    url = site.serve("/feed", feed(1, ETag='"a"'))
    assert run(url) == ["failed"]
    assert run(url) == ["Whole 1"]
    assert not any(each.headers["If-None-Match"] for each in site.requests)


def test_a_link_that_is_gone_is_tried_once(site, run):
    url = site.serve("/feed", feed(9))
    assert run(url) == run(url) == ["Short"]
    assert asked(site) == ["/feed", "/9", "/feed"]


def test_a_long_wait_holds_for_the_next_run(site, run):
    url = site.serve("/feed", (429, {"Retry-After": 3600}, b""))
    assert run(url) == run(url) == ["failed"]
    assert asked(site) == ["/feed"]


def test_a_link_that_is_refused_in_run_after_run_is_given_up(site, run):
    site.serve("/1", (403, {}, b""))
    url = site.serve("/feed", feed(1))
    assert [run(url) for _ in range(3)] == [["failed"], ["failed"], ["Short"]]
