import json

import pytest

from spacy_quotes.io.reading.formats import json_file

ROWS = [{"id": "a", "text": "One “é”.", "page": 1}, {"id": 2, "text": "Two\u2028.", "page": None}]
LINES = [json.dumps(row, ensure_ascii=False) for row in ROWS]
SHAPES = {
    "lines": "\n".join(LINES),
    "lines with gaps": "\r\n" + "\r\n\r\n".join(LINES) + "\r\n",
    "list": json.dumps(ROWS),
    "indented list": json.dumps(ROWS, indent=2),
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped": json.dumps({"status": "ok", "response": {"articles": ROWS}}, indent=1),
    "wrapped on one line": json.dumps({"articles": ROWS}),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "export"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_under_every_name(read, name, shape):
    assert [{"id": e.id, "text": e.text, **e.meta} for e in read(name, SHAPES[shape])] == ROWS


def test_a_list_longer_than_the_buffer(read):
    rows = [{"text": 'é"' * (n * 700), "flag": True, "n": -1.5e3} for n in range(40)]
    assert [item.text for item in read("a.json", json.dumps(rows))] == [r["text"] for r in rows]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not valid JSON (Unterminated string at column 10)"),
        ('"text"', "expected an object"),
        ('{"text": null}', 'the field "text" must be text, not null'),
        ('{"words": "x"}', 'no field "text" among "words"; name the one'),
        ('{"id": 5, "comments": [{"text": "x"}]}', 'no field "text"'),
        ('{"body": "x", "content": "y"}', "choose one with --text-field"),
        ('{"text": "x", "id": [1]}', 'the field "id" must be text or a number'),
        pytest.param('{"a": ' + "[" * 800 + "]" * 800 + "}", "nested too deeply", id="unwritable"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param('{"n": ' + "9" * 5000 + "}", "too many digits", id="long"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_go_on(read, line, cause):
    first, failure, last = read("a.jsonl", f"{LINES[0]}\n{line}\n{LINES[1]}\n")
    assert (first.id, last.id) == ("a", 2)
    assert failure.place == "a.jsonl, line 2"
    assert cause in failure.cause


@pytest.mark.parametrize("end", ["", ',\n{"text": "cu', ",\noops]"])
def test_a_broken_list_keeps_what_came_before(read, end):
    document, failure = read("a.json", f"[\n{LINES[0]}{end}")
    assert document.id == "a"
    assert "the rest was not read" in failure.cause


def test_a_list_that_is_too_large_to_read_whole(read, monkeypatch):
    monkeypatch.setattr(json_file, "_WHOLE_CHARACTERS", 10)
    rows = [{"text": "é " * 40_000, "n": -1.5, "big": 10**30}] * 30
    items = read("a.json", json.dumps(rows, ensure_ascii=False))
    assert [{"text": each.text, **each.meta} for each in items] == rows


@pytest.mark.parametrize(
    "first", ['{"id": 1, "text": "cut",', '{"id": 1, "tags": [', 'xt": "cut"}']
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_a_bad_first_line_costs_only_itself(read, name, first):
    failure, *documents = read(name, "\n".join([first, *LINES]))
    assert failure.place == f"{name}, line 1"
    assert [each.id for each in documents] == ["a", 2]


def test_usual_names_in_any_case_and_named_fields(read):
    line = '{"Article_ID": 7, "Full Text": "Long.", "Title": "T", "lead": "Short."}'
    (usual,) = read("a.jsonl", line)
    assert (usual.id, usual.text, usual.meta) == (7, "Long.", {"Title": "T", "lead": "Short."})
    (named,) = read("a.jsonl", line, text_field="LEAD", id_field="title")
    assert (named.id, named.text) == ("T", "Short.")


def test_a_document_without_an_id_keeps_its_own_when_it_moves(read):
    one, two = read("a.jsonl", '{"text": "One."}\n{"text": "Two."}')
    assert one.id != two.id == read("b.jsonl", '{"text": "Two."}')[0].id


def test_numbers_that_json_lacks_become_null(read):
    assert read("a.jsonl", '{"text": "", "a": NaN, "b": 1e999}')[0].meta == {"a": None, "b": None}


def test_a_bad_item_on_a_line_of_its_own(read):
    first, failure, last = read("a.json", f'[\n{LINES[0]},\n{{"text": "a "b""}},\n{LINES[1]}\n]')
    assert (first.id, failure.place, last.id) == ("a", "a.json, item 2", 2)
