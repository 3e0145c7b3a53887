"""What one cell of a class list looks like."""

import re
import unicodedata

from games.files.sheets import fold

# A longer cell is no id, name or address, so no work is spent on it.
LONGEST_DETAIL = 254
# Rows that Canvas, Google Classroom and spreadsheets put among the students.
_NOT_PEOPLE = {fold(name) for name in ("Points Possible", "Points", "Date", "Class average", "Total")}


def plain_id(typed: str) -> str:
    """Undoes what programs add to an id, as in 1815.0, 1,815 and #S1815, and full-width digits."""
    if len(typed) > LONGEST_DETAIL:
        return typed
    text = unicodedata.normalize("NFKC", typed).removeprefix("#")
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[, '’]\d{3})+)(?:[.,]0{1,2})?", text)
    return re.sub(r"\D", "", number[1]) if number else text


def is_address(cell: str) -> bool:
    return "@" in cell


def is_id(cell: str) -> bool:
    """One word with a digit in it."""
    text = plain_id(cell)
    return not is_address(text) and " " not in text and any(map(str.isdigit, text))


def is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_address(cell) and not is_id(cell)


def is_not_a_person(cell: str) -> bool:
    return fold(cell) in _NOT_PEOPLE
