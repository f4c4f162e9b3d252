import bz2
import gzip
import lzma

import pytest

TEXT = "“It’s a CAFÉ”, said Inès.\r\n\r\nIt costs £5 — or so.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("packer", [gzip, bz2, lzma])
def test_text_comes_back_unchanged(read, encoding, packer):
    assert read("a.txt", TEXT.encode(encoding))[0].text == TEXT
    assert read("a.txt.gz", packer.compress(TEXT.encode(encoding)))[0].text == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "mac-roman"])
def test_encodings_that_must_be_named(read, encoding):
    assert read("a.txt", TEXT.encode(encoding), encoding=encoding)[0].text == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It costs £5.", "cp1252"),
        ("It costs £5.", "utf-8"),
        ('"Go," said Łukasz Wróbel.', "cp1250"),
    ],
)
def test_pounds_are_not_polish(read, text, encoding):
    assert read("a.txt", text.encode(encoding))[0].text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_table_with_late_accents(read, encoding):
    table = "id,text\n" + f"1,{'Plain words. ' * 99}\n" * 2000 + "2,“Late” said Inès.\n"
    assert read("a.csv", table.encode(encoding))[-1].text == "“Late” said Inès."


def test_windows_marks_long_after_an_ascii_start(read):
    text = "Plain words.\n" * 20_000 + "“Late,” said Inès."
    assert read("a.txt", text.encode("cp1252"))[0].text == text


def test_lines_in_different_encodings(read):
    line = '{"text": "“Yes,” said Inès."}\n'
    items = read("a.jsonl", line.encode() + line.encode("cp1252") + line.encode("utf-8-sig"))
    assert [item.text for item in items] == ["“Yes,” said Inès."] * 3


def test_a_row_in_another_encoding_garbles_no_other(read):
    row = "“Yes” said Inès.\n"
    items = read("a.csv", b"text\n" + row.encode() + row.encode("cp1252"))
    assert [item.text for item in items] == [row.strip()] * 2


@pytest.mark.parametrize(("declared", "actual"), [("utf-8", "cp1252"), ("iso-8859-1", "utf-8")])
def test_a_wrong_declaration(read, declared, actual):
    page = f'<html><meta charset="{declared}"><p>“Yes,” said Inès.</p></html>'
    assert read("a.html", page.encode(actual))[0].text == page


def test_the_option_wins(read):
    assert read("a.txt", "Łódź".encode("cp1250"), encoding="cp1250")[0].text == "Łódź"


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("iso-8859-2", "iso-8859-2"), ("iso-8859-2", "utf-8-sig"), ("hex", "utf-8")],
)
def test_a_declaration_is_believed_unless_a_byte_order_mark_says_otherwise(read, declared, actual):
    page = f'<html><meta charset="{declared}"><p>Łódź</p></html>'
    assert read("a.html", page.encode(actual))[0].text == page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "the PDF is damaged"),
        (b"PK\x03\x04\0\0\0", "a .zip file"),
        (b"{\\rtf1 Words.}", "a .rtf file"),
        (TEXT.encode("utf-16-le"), "give its --encoding"),
        (b"\x89PNG\0\0\0\r\0\0\1" * 9, "a .png file"),
        (gzip.compress(b"Some words.\n" * 99)[:-12], "damaged or cut off"),
    ],
)
def test_what_is_not_text_is_named(read, content, cause):
    (failure,) = read("a.txt", content)
    assert cause in failure.cause
