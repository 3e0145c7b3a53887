"""Finding the table in a CSV file: its separator, its header and its rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from unicodedata import normalize

from games.markets.reading.batch import MOST_MARKETS, BadFile, tidy
from games.rules.spreadsheet import unescape

REQUIRED = ("question", "category", "yes_price", "earlier_yes_price", "as_of")
OPTIONAL = ("id", "earlier_span", "volume", "event_id", "source", "status")
_COLUMNS = {name.replace("_", ""): name for name in REQUIRED + OPTIONAL}
# Elsewhere, full-width letters and digits count as plain ones.
_FREE_TEXT = ("question", "source")
_SEPARATORS = ",;\t|"
# How far down the header may be, under titles and notes.
_HEADER_WITHIN = 50


@dataclass(frozen=True, slots=True)
class Sheet:
    separator: str
    headings: dict[str, str]
    # By the number that a spreadsheet gives the row.
    rows: dict[int, dict[str, str]]

    def column(self, name: str) -> list[str]:
        return [row.get(name, "") for row in self.rows.values()]


def read_sheet(text: str) -> Sheet:
    separator, header_number, header = _find_header(text)
    names = [_column(cell) for cell in header]
    if missing := [name for name in REQUIRED if name not in names]:
        raise BadFile(f"row {header_number}: the header has no column for {', '.join(missing)}.")
    if twice := [name for name in REQUIRED + OPTIONAL if names.count(name) > 1]:
        raise BadFile(f"row {header_number}: the header has two columns for {twice[0]}.")
    width = max(index for index, cell in enumerate(header) if cell.strip()) + 1
    rows = {}
    for number, raw in _records(text, separator, after=header_number):
        cells = [unescape(tidy(cell)) for cell in raw]
        if not any(cells) or raw == header:
            continue
        if any(cells[width:]):
            raise BadFile(f"row {number} has more cells than the header. Is a “{separator}” outside quotes?")
        rows[number] = {
            name: cell if name in _FREE_TEXT else normalize("NFKC", cell)
            for name, cell in zip(names, cells, strict=False)
            if name
        }
        if len(rows) > MOST_MARKETS:
            raise BadFile(f"it has more than {MOST_MARKETS:,} markets. Split it into smaller files.")
    if not rows:
        raise BadFile(f"there are no markets under the header in row {header_number}.")
    return Sheet(separator, {name: cell for name, cell in zip(names, header, strict=True) if name}, rows)


def _column(heading: str) -> str | None:
    """“Yes Price (¢)” is yes_price."""
    return _COLUMNS.get(re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", heading.casefold()))


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The row, and the separator, that give the most known columns."""
    best: tuple[str, int, list[str]] | None = None
    most = 1
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            for number, cells in enumerate(islice(reader, _HEADER_WITHIN), start=1):
                if (known := len({_column(cell) for cell in cells} - {None})) > most:
                    best, most = (separator, number, cells), known
        except csv.Error:
            continue
    if best is None:
        raise BadFile(f"it doesn't begin as JSON, and no row is a header naming {', '.join(REQUIRED)}.")
    return best


def _records(text: str, separator: str, after: int) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 0, 0
    try:
        for number, cells in enumerate(reader, start=1):
            written, start = text[start : lines.tell()], lines.tell()
            if number <= after:
                continue
            # The csv module would swallow the rows that follow a quote left open.
            if written.count('"') % 2 and any("\n" in cell or "\r" in cell for cell in cells):
                raise BadFile(f"row {number}: a quote is opened and never closed.")
            yield number, cells
    except csv.Error:
        raise BadFile(f"row {number + 1}: a cell is far too long, or a quote is never closed.") from None
