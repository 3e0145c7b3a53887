"""Finds the table in a CSV file: its separator, its header and its rows."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from games.files.problems import BadFile, refuse_bad_rows
from games.files.text import BadText, clean_text
from games.rules.spreadsheet import unescape

SEPARATORS = ",;\t|"
# How far down the header may be, under titles and notes.
HEADER_WITHIN = 50
# One known word could be a title's.
_FEWEST_KNOWN_HEADINGS = 2
_MOST_COLUMNS = 1000
# Reading stops after this many bad rows.
_MOST_PROBLEMS = 1000
# Each reader has lower limits for the columns that it uses.
_LONGEST_CELL = csv.field_size_limit()
# What a spreadsheet saves in place of a formula's value when the formula fails.
FAILED_FORMULA = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|SPILL|VALUE)!)")


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table. `aliases` gives the column for any other heading that it may have."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)

    def column(self, heading: str) -> str | None:
        return self._columns.get(fold(heading))

    @cached_property
    def _columns(self) -> dict[str, str]:
        headings = {name: name for name in self.required + self.optional} | dict(self.aliases)
        return {fold(heading): name for heading, name in headings.items()}


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows are keyed by the number that a spreadsheet gives them."""

    layout: Layout
    separator: str
    headings: dict[str, str]
    rows: dict[int, dict[str, str]]
    # Rows that couldn't be split into the header's columns. Add your own, then call `refuse_bad_rows`.
    problems: dict[int, str]

    def column(self, name: str) -> list[str]:
        return [row.get(name, "") for row in self.rows.values()]


def fold(heading: str) -> str:
    """Drops letter case, spacing and notes in brackets, so that “Yes Price (¢)” matches yes_price."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", heading.casefold())


def read_sheet(text: str, layouts: Sequence[Layout], most_rows: int, contents: str) -> Sheet:
    """Reads the table by the first layout that fits. `contents` is what rows hold, such as “markets”."""
    layout, separator, header_number, header = _find_header(text, layouts)
    names = [layout.column(cell) for cell in header]
    if missing := [name for name in layout.required if name not in names]:
        raise BadFile(f"row {header_number}: the header has no column for {', '.join(missing)}.")
    if twice := [name for name in layout.required + layout.optional if names.count(name) > 1]:
        raise BadFile(f"row {header_number}: the header has two columns for {twice[0]}.")
    headings = {name: cell for name, cell in zip(names, header, strict=True) if name}
    sheet = Sheet(layout, separator, headings, {}, {})
    for number, cells in rows_under(text, separator, header_number, header, sheet.problems):
        sheet.rows[number] = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        if len(sheet.rows) + len(sheet.problems) > most_rows:
            raise BadFile(f"it has more than {most_rows:,} {contents}, which is the limit for one file.")
    if not sheet.rows and not sheet.problems:
        raise BadFile(f"there are no {contents} under the header in row {header_number}.")
    return sheet


def rows_under(
    text: str, separator: str, header_number: int, header: list[str], problems: dict[int, str]
) -> Iterator[tuple[int, list[str]]]:
    """The cleaned cells of each row that has any. A row that can't be read goes into `problems` instead."""
    width = max((index + 1 for index, cell in enumerate(header) if cell.strip()), default=_MOST_COLUMNS)
    for number, written in _records(text, separator, after=header_number):
        try:
            cells = [clean_cell(cell) if cell else "" for cell in written]
        except BadText as bad:
            problems[number] = f"a cell {bad}"
        else:
            if any(cells[width:]):
                problems[number] = f"it has more cells than the header. Put a “{separator}” inside quotes"
            elif any(cells) and written != header:
                yield number, cells[:width]
        if len(problems) > _MOST_PROBLEMS:
            refuse_bad_rows(problems)


def clean_cell(cell: str) -> str:
    """Raises BadText."""
    return unescape(clean_text(cell, _LONGEST_CELL))


def _find_header(text: str, layouts: Sequence[Layout]) -> tuple[Layout, str, int, list[str]]:
    """A header with all of a layout's required columns wins. Failing that, the one with most known ones."""
    best, best_fit = None, (0, 0)
    for separator, number, cells in first_rows(text):
        for rank, layout in enumerate(layouts):
            known = {layout.column(cell) for cell in cells} - {None}
            is_whole = bool(known) and known.issuperset(layout.required)
            fit = (len(layouts) - rank if is_whole else 0, len(known))
            if fit > best_fit and (is_whole or len(known) >= _FEWEST_KNOWN_HEADINGS):
                best, best_fit = (layout, separator, number, cells), fit
    if best is None:
        raise BadFile(f"no row is a header naming {', '.join(layouts[0].required or layouts[0].optional)}.")
    return best


def first_rows(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """The top of the file, as each separator would split it."""
    lines = io.StringIO(text, newline="")
    for separator in SEPARATORS:
        lines.seek(0)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            for number, cells in enumerate(islice(reader, HEADER_WITHIN), start=1):
                yield separator, number, cells[:_MOST_COLUMNS]
        except csv.Error:
            continue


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
