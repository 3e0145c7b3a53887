import struct
import tracemalloc
import zlib
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from games.files.problems import BadFile
from games.files.workbooks import file_text
from tests.support.workbooks import workbook

LIMIT = 100_000
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(part, old, new, rows=(("Name",), ("Ida",))):
    with (
        ZipFile(BytesIO(workbook({"One": rows}))) as book,
        ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as copy,
    ):
        assert old in book.read(part)
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(old, new) if name == part else book.read(name))
    return out.getvalue()


def test_cells_are_read_as_the_spreadsheet_shows_them():
    row = [70012, 0.07, 70011.0, datetime.fromisoformat("2026-04-01"), None, 'a,"b"', 1234567890123456789]
    content = workbook({"One": [[], row]}, {"A2": "0000000", "B2": "0%"})
    assert file_text(content, LIMIT) == (
        '\r\n0070012,7%,70011,2026-04-01T00:00:00,,"a,""b""",1.23456789012346E+18\r\n',
        "",
    )


def test_the_open_sheet_is_read_and_named_unless_it_is_empty():
    sheets = {"A": [["a"]], "B": [["b"]], "C": []}
    text, note = file_text(workbook(sheets, active=1), LIMIT)
    assert text == "b\r\n"
    assert "2 sheets, and only “B”" in note
    assert file_text(workbook(sheets, active=2), LIMIT).text == "a\r\n"


def test_a_wrong_size_written_in_a_sheet_hides_no_rows():
    assert file_text(rewritten(SHEET, b'ref="A1:A2"', b'ref="A1:A1"'), LIMIT).text == "Name\r\nIda\r\n"


BAD = {
    "padding": (
        lambda: rewritten(SHEET, b"<sheetData>", b"<sheetData>" + b" " * 10**6),
        "unpacks to too much",
    ),
    "far row": (lambda: rewritten(SHEET, b'<row r="2"', b'<row r="2000000000"'), "unpacks to too much"),
    "far column": (lambda: workbook({"One": [{"A": 1, "XFD": 1}] * 20}), "unpacks to too much"),
    "entities": (
        lambda: rewritten(SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
        "damaged",
    ),
    "cut short": (lambda: workbook({"One": [["a"]]})[:-50], "damaged"),
    "broken XML": (lambda: rewritten(SHEET, b"</sheetData>", b""), "damaged"),
    "no cells": (lambda: workbook({"One": []}), "empty"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls workbook, or has a password"),
    "UTF-16": (lambda: "Name".encode("utf-16"), "not UTF-8"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_refused_with_its_cause(kind):
    make, cause = BAD[kind]
    with pytest.raises(BadFile, match=cause):
        file_text(make(), LIMIT)


def test_a_zip_that_understates_a_parts_size_is_never_unpacked_whole():
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as bomb:
        bomb.writestr("[Content_Types].xml", b" " * 30_000_000)
    content = bytearray(out.getvalue())
    entry = content.rindex(b"PK\x01\x02")
    struct.pack_into("<I", content, entry + 16, zlib.crc32(b" "))
    struct.pack_into("<I", content, entry + 24, 1)
    file_text(workbook({"Imports what it needs": [["a"]]}), LIMIT)
    tracemalloc.start()
    try:
        with pytest.raises(BadFile):
            file_text(bytes(content), LIMIT)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
