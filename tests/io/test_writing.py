import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
import spacy

from spacy_quotes.io.errors import UsageError
from spacy_quotes.io.report import render
from spacy_quotes.io.writing import json_lines, listing, table
from spacy_quotes.io.writing.formats import FORMATS
from spacy_quotes.io.writing.journal import Journal
from spacy_quotes.io.writing.output import FileOutput
from spacy_quotes.results.record import set_record

HOSTILE = "=1+1 </script><!--<img src=x onerror=alert(1)> \x1b[2J\x9b\u202e\u2028 {{ 7 }}"


def record(text=HOSTILE, id_=HOSTILE):
    speaker = {"id": 0, "name": text, "named": True}
    quote = {"type": "direct", "text": text, "spans": [[0, len(text)]], "cue": None, "source": None}
    return {
        "format": 1,
        "id": id_,
        "meta": {"Title": text, "page": 3},
        "quotes": [quote | {"speaker": speaker, "confidence": 0.5, "evidence": "tag"}],
        "speakers": [speaker | {"description": text}],
        "text": text,
    }


def written(write, *records):
    stream = io.BytesIO()
    write(records, stream)
    return stream.getvalue().decode()


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(html)
    return found


def test_a_record_is_one_line_whatever_it_holds():
    (line,) = written(json_lines.write, record(HOSTILE + "\ud83d")).splitlines()
    assert json.loads(line) == record(HOSTILE + "\ud83d")


def test_text_stays_text_in_a_spreadsheet():
    (row,) = csv.DictReader(io.StringIO(written(table.write, record())))
    assert all(row[name].startswith("'=1+1") for name in ("id", "speaker", "text", "title"))
    assert (row["named"], row["start"], row["meta"]) == ("true", "0", '{"page": 3}')


def test_ids_are_read_back_from_a_spreadsheet(tmp_path):
    ids = {"-1", "'-1", "'plain", "@home", "two\nlines"}
    with (tmp_path / "a.csv").open("wb") as file:
        table.write_file([record(id_=each) for each in ids], file, None)
    assert {each["id"] for each in table.read(tmp_path / "a.csv")} == ids


def test_text_stays_text_on_a_terminal():
    shown = re.sub("\x1b\\[[0-9;]+m", "", written(listing.write, record()))
    assert "=1+1" in shown
    assert not set(shown) & set("\x1b\x9b\u202e")


def test_a_doc_in_a_notebook():
    doc = spacy.blank("en")("<script>First</script>\n\nSecond paragraph.")
    set_record(doc, record(doc.text) | {"speakers": [{"id": 0, "name": "Ada <b>"}]})
    html = render(doc)._repr_html_()
    assert tags(html) == ["div", "p", "span", "p", "span", "span"]
    assert "Second paragraph." in html
    assert html.count("Ada &lt;b&gt;") == 1


def test_a_doc_without_results_is_refused():
    with pytest.raises(ValueError, match="add_pipe"):
        render(spacy.blank("en")("Words."))


def test_a_journal_cut_at_any_byte_is_completed(tmp_path):
    records = [{"format": 1, "id": id_, "meta": {"é": 1}} for id_ in ("a", 2)]
    whole, path = b"".join(map(json_lines.to_line, records)), tmp_path / "out.jsonl"
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        journal = Journal(path)
        journal.append(records[len(list(journal.recover())) :])
        assert path.read_bytes() == whole


def test_a_mended_failure_goes_even_after_a_crash(tmp_path):
    failure, success = {"format": 1, "id": "a", "error": "no"}, {"format": 1, "id": "a"}
    (tmp_path / "out").write_bytes(json_lines.to_line(failure) + json_lines.to_line(success))
    FileOutput(tmp_path / "out", FORMATS["jsonl"], resume=True).write([])
    assert list(Journal(tmp_path / "out")) == [success]


@pytest.mark.parametrize("content", ["Notes", '{"text": "An input."}', '{"format": 2, "id": 1}'])
def test_another_file_is_not_taken_for_a_journal(tmp_path, content):
    (tmp_path / "out").write_text(content)
    with pytest.raises(UsageError, match="line 1"):
        list(Journal(tmp_path / "out").recover())
    assert (tmp_path / "out").read_text() == content


def test_the_pieces_of_a_quote_are_set_apart_in_the_listing(result):
    split = result("“{Ann|Jaws dropped,}” he said. “{+|They knew.}”")
    assert "“Jaws dropped,” […] “They knew.”" in written(listing.write, split)
