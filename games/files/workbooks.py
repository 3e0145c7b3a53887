"""Turns a spreadsheet file into CSV text, so that one reader serves both CSV and Excel's .xlsx."""

import csv
import io
import re
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from games.files.problems import BadFile
from games.files.sheets import HEADER_WITHIN
from games.files.text import decode

# A workbook is a zip file of XML, which is wordier than CSV.
UNPACKED_PER_BYTE = 2
_MOST_PARTS = 1000
_MOST_BYTES_OF_STYLES = 1024 * 1024
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it again as .xlsx, or as “CSV UTF-8”."
_TOO_LARGE = "it unpacks to too much. Copy the cells that you need into a new workbook."


class FileText(NamedTuple):
    text: str
    # Names the sheet that was read, if the workbook has others.
    note: str = ""


def file_text(content: bytes, most_bytes: int) -> FileText:
    """A text file as it is, or a workbook's open sheet as CSV of at most `most_bytes`. Raises BadFile."""
    if content.startswith(_OLD_OR_LOCKED):
        raise BadFile(f"it is an old .xls workbook, or has a password. {_SAVE_AGAIN}")
    if not content.startswith(_ZIP):
        return FileText(decode(content))
    try:
        return _read_workbook(_unpacked(content, most_bytes * UNPACKED_PER_BYTE), most_bytes)
    except BadFile:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: it raises whatever its parsers do.
        raise BadFile(f"it is damaged, or is not an Excel workbook. {_SAVE_AGAIN}") from error


def _unpacked(content: bytes, room: int) -> io.BytesIO:
    """A copy that isn't compressed and has no pictures. A zip's own account of its sizes can be false."""
    plain = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as packed, ZipFile(plain, "w") as copy:
        if len(packed.infolist()) > _MOST_PARTS:
            raise BadFile(_TOO_LARGE)
        for part in {part.filename: part for part in packed.infolist()}.values():
            if part.filename.endswith((".xml", ".rels")) and part.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                xml = packed.open(part).read(room + 1)
                room -= len(xml)
                if room < 0 or (part.filename == "xl/styles.xml" and len(xml) > _MOST_BYTES_OF_STYLES):
                    raise BadFile(_TOO_LARGE)
                copy.writestr(part.filename, xml)
    return plain


def _read_workbook(file: io.BytesIO, room: int) -> FileText:
    # Imported here, since it is slow to import and few processes ever need it.
    from openpyxl import load_workbook

    book: Any = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        # Some programs write a wrong size for a sheet, which would hide rows.
        sheet.reset_dimensions()
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    filled = [sheet for sheet in shown if any(map(any, islice(sheet.values, HEADER_WITHIN)))]
    if not filled:
        raise BadFile("it is empty.")
    sheet = book.active if book.active in filled else filled[0]
    text = io.StringIO()
    writer = csv.writer(text)
    for row in sheet.rows:
        cells = ["" if cell.value is None else _as_shown(cell.value, cell.number_format) for cell in row]
        # One long text can fill many cells, and a row can be numbered in the billions.
        room -= sum(map(len, cells)) + len(cells) + len("\r\n")
        if room < 0:
            raise BadFile(_TOO_LARGE)
        writer.writerow(cells)
    note = f"The workbook has {len(filled)} sheets, and only “{sheet.title[:40]}” was read."
    return FileText(
        text.getvalue(), f"{note} To read another, save it with that one open." * (len(filled) > 1)
    )


def _as_shown(value: object, number_format: str) -> str:
    """A cell's format can hold an id's leading zeros, or say that 0.65 is 65%."""
    if isinstance(value, datetime):
        return value.isoformat()
    if not isinstance(value, int | float) or isinstance(value, bool):
        return str(value)
    if number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    digits = len(number_format) if re.fullmatch("0+", number_format) else 0
    # Excel keeps 15 digits, so a longer number comes out as 1.2E+17, which the readers know to be rounded.
    return f"{value:.15G}".zfill(digits)
