"""Finds the rows and columns of a class list: a spreadsheet, a learning system's download, or typed lines."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, islice, pairwise

from games.courses.models import MAX_STUDENTS
from games.courses.roster.cells import is_address, is_id, is_name, is_not_a_person, plain_id
from games.courses.roster.columns import Column, guess_columns, known_heading
from games.files.problems import BadFile
from games.files.sheets import HEADER_WITHIN, clean_cell, first_rows, rows_under
from games.files.text import BadText

MOST_CHARACTERS = 2_000_000
NO_HEADER = 0
TOO_MANY = f"it has more than {MAX_STUDENTS} students, which is the limit for a course."
# A learning system adds rows of its own, and a list of people can include teachers.
_MOST_ROWS = MAX_STUDENTS + 100
_ADD_A_HEADER = "add a header, such as Name, Student ID, Email"
# Excel's note of the separator, a comment, or the fence around a list that was pasted from a chat.
_NOT_A_ROW = re.compile(r"^(sep=.|# [^,;\t\r\n:]*:[^\r\n]*|```\w*)(?=\r|$)", re.MULTILINE)
_LONGEST_LINE = 2000
_BULLET = re.compile(r"^ *(\d{1,3}[.)]|[-*•])\s+")
_END_OF_AN_ADDRESS = re.compile(r"""(@[^\s,;>"']*>?)""")


@dataclass
class Table:
    """Rows are keyed by the number that a spreadsheet gives them."""

    header_row: int
    rows: dict[int, list[str]] = field(default_factory=dict)
    # Rows that couldn't be split into cells.
    problems: dict[int, str] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)


def find_table(text: str, header_row: int | None = None) -> Table:
    """With a guess at each column, and at `header_row` if that is None. Raises BadFile."""
    if len(text) > MOST_CHARACTERS:
        raise BadFile("it is far too long for a class list.")
    text = _NOT_A_ROW.sub("", text)
    top = list(_top_rows(text))
    if header_row is None:
        headers = _known_headers(top) or _likely_headers(top)
    else:
        headers = [row for row in top if row[1] == header_row and _filled(row[2]) > 1]
    if headers:
        return _grid(text, *max(headers, key=lambda row: (_known(row[2]), _filled(row[2]))))
    return _headerless(text, header_row)


# A separator, a row's number, and its cells as that separator splits it.
_Row = tuple[str, int, list[str]]
_NO_ROW: _Row = ("", 0, [])


def _top_rows(text: str) -> Iterator[_Row]:
    for separator, number, cells in first_rows(text):
        with suppress(BadText):
            if any(cleaned := [clean_cell(cell) for cell in cells]):
                yield separator, number, cleaned


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _known(cells: list[str]) -> int:
    return len(set(map(known_heading, cells)) - {None})


def _known_headers(top: list[_Row]) -> list[_Row]:
    """One known word could be a title's. A list of one column is read as lines, whose commas are in names."""
    return [row for row in top if _known(row[2]) > 1]


def _likely_headers(top: list[_Row]) -> list[_Row]:
    """A header has a known word. Or it has words above ids or addresses, and is wider than the titles."""
    found = []
    for _, rows in groupby(top, key=lambda row: row[0]):
        widest = 1
        for row, (_, _, below) in pairwise([*rows, _NO_ROW]):
            cells = row[2]
            if _filled(cells) > 1 and not any(map(_is_a_detail, cells)):
                says_who = {"name", "first", "last", "email"} & set(map(known_heading, cells))
                labels = any(
                    is_name(one) and _is_a_detail(other) for one, other in zip(cells, below, strict=False)
                )
                if says_who or (labels and widest < _filled(cells) >= _filled(below)):
                    found.append(row)
            widest = max(widest, _filled(cells))
    return found


def _is_a_detail(cell: str) -> bool:
    """An address or an id, but not a heading such as Quiz1."""
    return is_address(cell) or (is_id(cell) and bool(re.search(r"^\d|\d{3}", plain_id(cell))))


def _grid(text: str, separator: str, header_row: int, header: list[str]) -> Table:
    table = Table(header_row)
    table.rows = dict(islice(rows_under(text, separator, header_row, header, table.problems), _MOST_ROWS + 1))
    if len(table.rows) > _MOST_ROWS:
        raise BadFile(TOO_MANY)
    table.columns = guess_columns(header, table.rows.values())
    return table


def _headerless(text: str, header_row: int | None) -> Table:
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if line.strip(",;\t| ")}
    if len(lines) > _MOST_ROWS:
        raise BadFile(TOO_MANY)
    if header_row is None:
        headings = [
            number for number, line in lines.items() if number <= HEADER_WITHIN and known_heading(line)
        ]
        header_row = max(headings, default=NO_HEADER)
    lines = {number: line for number, line in lines.items() if number > header_row}
    if any(map(_lists_addresses, lines.values())):
        people = (person for line in lines.values() for person in _people_in(line))
        lines = dict(enumerate(islice(people, _MOST_ROWS), header_row + 1))
    elif "<" not in text and not all(_lists_names(line.split(";")) for line in lines.values()):
        for separator in "\t;|":
            if _is_a_grid(lines, separator):
                return _grid(text, separator, header_row, [])
    # Commas come last, since they may be part of the names.
    table = _typed_lines(lines, header_row)
    if len(table.problems) > len(table.rows) and _is_a_grid(lines, ","):
        return _grid(text, ",", header_row, [])
    return table


def _is_a_grid(lines: dict[int, str], separator: str) -> bool:
    counts = {line.count(separator) for line in lines.values()}
    return len(lines) > 1 and len(counts) == 1 and counts != {0}


def _lists_names(cells: list[str]) -> bool:
    return len(cells) > 1 and all(is_name(cell) and " " in cell.strip() for cell in cells)


def _lists_addresses(line: str) -> bool:
    """As the To field of a mail program does."""
    return line.count("@") > 1 and ("<" in line or all(map(is_address, re.findall(r"[^\s,;]+", line))))


def _people_in(line: str) -> list[str]:
    """Each person ends with their address. One with no name may have the address in its place too."""
    *pieces, rest = _END_OF_AN_ADDRESS.split(line)
    people = [(start + end).strip(",;\t'\" ") for start, end in zip(pieces[::2], pieces[1::2], strict=True)]
    people = [person.replace('"', "").replace("' <", " <") for person in people]
    distinct = [one for one, after in pairwise([*people, ""]) if after != f"<{one}>"]
    return distinct + ([rest] if rest.strip(",;\t. ") else [])


def _typed_lines(lines: dict[int, str], header_row: int) -> Table:
    """In each line, a cell with an @ is the address, one with a digit the id, and the rest the name."""
    table = Table(header_row)
    for number, line in lines.items():
        try:
            table.rows[number] = _typed_line(line, is_alone=len(lines) == 1)
        except BadText as bad:
            table.problems[number] = f"it {bad}"
    # A bare name among rows that have ids may be a title or a note.
    people = {number: row for number, row in table.rows.items() if not is_not_a_person(row[0])}
    bare = [number for number, row in people.items() if not any(row[1:])]
    if len(bare) <= len(people) / 2:
        advice = f"it has no ID or email address, unlike other rows. Remove it, or {_ADD_A_HEADER}"
        table.problems |= dict.fromkeys(bare, advice)
    for place, kind in enumerate(("name", "school_id", "email")):
        cells = [row[place] for row in people.values() if row[place]]
        table.columns.append(Column("", cells, kind if cells else ""))
    return table


def _typed_line(line: str, is_alone: bool) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise BadText("is far too long")
    line = _BULLET.sub("", line)
    separator = next((each for each in "\t;|" if each in line), ",")
    marked = re.sub(r"<([^<>@]*@[^<>@]*)>", rf"{separator}\1", line)
    cells = list(
        filter(None, map(clean_cell, next(csv.reader([marked], delimiter=separator, skipinitialspace=True))))
    )
    emails, ids = list(filter(is_address, cells)), list(filter(is_id, cells))
    names = [cell for cell in cells if not is_address(cell) and not is_id(cell)]
    if _lists_names(cells) and (is_alone or separator == ";" or len(names) > 2):
        raise BadText(
            "seems to name several people. Put one on each line, or put quotes around a single name"
        )
    is_one_name = len(names) < 2 or names in map(list, pairwise(cells))
    if len(emails) > 1 or len(ids) > 1 or not is_one_name or line.count('"') % 2:
        raise BadText(f"has cells that can't be told apart, so {_ADD_A_HEADER}")
    return [(", " if separator == "," else " ").join(names), "".join(ids), "".join(emails)]
