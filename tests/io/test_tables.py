import csv
import io

import pytest

ROWS = [
    ["ID", "Title", "Text"],
    ["a1", "Bridge; shut", '"It is not safe," said Inès.\r\n\r\nShe left.'],
    ["a2", "Ferry", "Nobody spoke."],
]


def table(delimiter=",", rows=ROWS):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *map(table, ",;\t|"),
        table("\t").encode("utf-16"),
        table(";").encode("cp1252"),
        "sep=;\n" + table(";"),
        "Story\nContent, as exported in March\n,,\n\n" + table(),
        "\n" * 50 + table(),
        table(rows=[ROWS[0], ROWS[1], [], ["", "", ""], ROWS[0], ROWS[2]]),
        table(rows=[[*row, "", ""] for row in ROWS]),
    ],
    ids=range(11),
)
def test_tables_as_people_save_them(read, content):
    assert [[e.id, *e.meta.values(), e.text] for e in read("a.csv", content)] == ROWS[1:]


def test_a_table_without_a_name_is_known_by_its_header(read):
    assert [item.id for item in read("export", table(";"))] == ["a1", "a2"]


def test_a_very_long_cell(read):
    text = "Many words, and a line.\n" * 20_000
    assert read("a.csv", table(rows=[["id", "text"], ["a", text]]))[0].text == text


def test_one_column_keeps_its_commas(read):
    items = read("a.csv", 'text\nYes, he said; no.\n"Two\nlines"\n"Go," he said.')
    assert [item.text for item in items] == ["Yes, he said; no.", "Two\nlines", '"Go," he said.']


def test_unquoted_tsv_keeps_its_marks(read):
    texts = ['"Go," he said.', '"Never closed', 'He said "no".']
    content = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [item.text for item in read("a.tsv", content)] == texts


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,Yes, he said", "has 3 cells and the header 2"),
        ('b,"Never closed', "not closed properly"),
        ("Total", "only 1 of the 2 cells"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_go_on(read, row, cause):
    first, failure, last = read("a.csv", f'id,text\na,"One\nmore"\n{row}\nc,Three\n')
    assert (first.id, last.text) == ("a", "Three")
    assert failure.place == "a.csv, line 4"
    assert cause in failure.cause


@pytest.mark.parametrize(
    ("header", "options", "cause"),
    [
        ("id,words", {}, 'no field "text" among "id", "words"'),
        ("body,content", {}, "--text-field"),
        ("text,text", {}, "several columns"),
        ("id,text", {"id_field": "key"}, 'no field "key"'),
    ],
)
def test_a_bad_header_is_reported_once(read, header, options, cause):
    (failure,) = read("a.csv", f"{header}\n1,2\n3,4\n", **options)
    assert cause in failure.cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,type,words\n1,article,Ada said so.\n2,story,Bo said so.", "--text-field"),
        ("id,type,words\na,text,Go\nb,text,Stay", "--text-field"),
        ("1,article,Ada said so.\n2,article,Bo said so.", "no header row"),
    ],
)
def test_a_row_of_data_is_never_the_header(read, content, cause):
    (failure,) = read("a.csv", content)
    assert cause in failure.cause


def test_stray_marks_in_two_rows_do_not_join_them(read):
    failure, *rest = read("a.csv", 'id,text\n1,"We wait\n2,Bo left\n3,It is 12"\n')
    assert failure.place == "a.csv, line 2"
    assert [each.text for each in rest] == ["Bo left", 'It is 12"']


def test_text_under_the_name_of_an_excel_file(read):
    assert [item.id for item in read("a.xls", table("\t"))] == ["a1", "a2"]


def test_a_cast_in_a_cell(read):
    rows = [["text", "characters"], ["One.", '[{"name": "Ada"}]'], ["Two.", ""]]
    assert [e.characters for e in read("a.csv", table(rows=rows))] == [[{"name": "Ada"}], None]


@pytest.mark.parametrize(
    "content",
    ["1,Ada said so.\nid,text\n2,Bo said so.", "id,text\n1,Ada said so.\ntext,id\nBo said so.,2"],
    ids=["sorted", "joined"],
)
def test_a_header_among_the_rows(read, content):
    assert [each.text for each in read("a.csv", content)] == ["Ada said so.", "Bo said so."]


def test_a_numbered_list_in_a_cell(read):
    text = "Ada listed them:\n2, a bridge\n3, a quay"
    assert [each.text for each in read("a.csv", f'id,text\n1,"{text}"\n2,No.')] == [text, "No."]
