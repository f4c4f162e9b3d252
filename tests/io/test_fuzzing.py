"""Damaged files give documents or failures in our own words, and never anything else."""

import gzip
import io
import json
import os
import random
import re
import zipfile
from pathlib import Path

import pytest

from spacy_quotes.io.documents import Failure
from spacy_quotes.io.errors import InputError
from spacy_quotes.io.reading.formats.page import extract_article
from spacy_quotes.io.writing.json_lines import to_line

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
ROW = json.dumps({"id": 1, "text": "“Go,” said Inès.", "characters": [{"name": "Inès"}]})
SAMPLES = {
    "a.txt": "“Go,” said Inès.\r\n".encode("utf-16"),
    "a.jsonl": f"{ROW}\n{ROW}\n".encode(),
    "a.jsonl.gz": gzip.compress(f"{ROW}\n".encode() * 9, mtime=0),
    "a.json": f'[{ROW},\n{{"items": [{ROW}]}}]'.encode(),
    "a.csv": 'Title\nid;text;characters\r\n1;"""Go,"" said\nInès.";[]\r\n2;No.;\r\n'.encode(),
    "a.html": b'<meta charset="utf-8"><title>T</title><article><p><q>Go</q> &amp; stay<pre>x</pre>',
    "a.xml": (Path(__file__).parents[2] / "assets/feed.xml").read_bytes(),
}
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\r\n\t\"'\\,;<>&[]{}\x0b\x1b\x81\xff"),
    *(b"<![", b"]]>", b"<!--", b"&#0;", b"&#xD800;", b"&#99999999999;", b"\\ud83d", b"<q>"),
    *(b"&#1;", b"</html>", b"<item>", b"</item>", b"<link>http://[", b"\xef\xbb\xbf", b"NaN"),
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 1, 8, len(data)])
        data[start:end] = chance.choice([b"", chance.randbytes(1), *chance.sample(SPLINTERS, 4)])
    return bytes(data)


def check(items):
    for item in items:
        if isinstance(item, Failure):
            assert not re.match(r"[A-Za-z]+: ", item.cause), item.cause
            continue
        try:
            document = extract_article(item) if item.form == "page" else item
        except InputError:
            continue
        record = {"id": document.id, "meta": document.meta, "text": document.text}
        assert json.loads(to_line(record))["id"] == document.id


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(read, name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        check(read(chance.choice([name, "download"]), damaged(SAMPLES[name], chance)))


def test_damaged_books(read, epub):
    chance, book = random.Random(0), epub("<p>“Go,” said Inès.</p>")
    archive = zipfile.ZipFile(io.BytesIO(book))
    for _ in range(ROUNDS):
        check(read("a.epub", damaged(book, chance)))
        name = chance.choice(archive.namelist())
        check(read("a.epub", epub("", extra={name: damaged(archive.read(name), chance)})))
