import gzip

import pytest

TEXT = "“It’s a CAFÉ”, said Inès.\r\n\r\nIt costs £5 — or so.\r\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"],
)
def test_text_comes_back_unchanged(read, encoding):
    assert read("a.txt", TEXT.encode(encoding))[0].text == TEXT
    assert read("a.txt.gz", gzip.compress(TEXT.encode(encoding)))[0].text == TEXT


def test_windows_marks_long_after_an_ascii_start(read):
    text = "Plain words.\n" * 20_000 + "“Late,” said Inès."
    assert read("a.txt", text.encode("cp1252"))[0].text == text


def test_lines_in_different_encodings(read):
    line = '{"text": "“Yes,” said Inès."}\n'
    items = read("a.jsonl", line.encode() + line.encode("cp1252") + line.encode("utf-8-sig"))
    assert [item.text for item in items] == ["“Yes,” said Inès."] * 3


def test_the_option_wins(read):
    assert read("a.txt", "Łódź".encode("cp1250"), encoding="cp1250")[0].text == "Łódź"


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("iso-8859-2", "iso-8859-2"), ("iso-8859-1", "utf-8"), ("hex", "utf-8")],
)
def test_a_declaration_is_believed_unless_the_bytes_say_otherwise(read, declared, actual):
    page = f'<html><meta charset="{declared}"><p>Łódź</p></html>'
    assert read("a.html", page.encode(actual))[0].text == page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"PK\x03\x04 and more", "Word or Excel"),
        (b"\x89PNG\0\0\0\r\0\0\1" * 9, "binary data"),
        (gzip.compress(b"Some words.\n" * 99)[:-12], "damaged or cut off"),
    ],
)
def test_what_is_not_text_is_named(read, content, cause):
    (failure,) = read("a.txt", content)
    assert cause in failure.cause
