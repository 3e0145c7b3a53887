"""A CSV file of markets."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from games.files.problems import BadFile, refuse_bad_rows
from games.files.sheets import FAILED_FORMULA, Layout, Sheet
from games.files.text import excerpt
from games.markets.identity import question_key
from games.markets.models import CATEGORIES, KEY_LENGTH, LABEL_LENGTH, QUESTION_LENGTH, SAMPLE, Status
from games.markets.reading.batch import Batch, Place, Reading
from games.markets.reading.dates import day_comes_first, read_date
from games.markets.reading.figures import (
    Unit,
    bare_unit,
    decimal_mark,
    heading_says_cents,
    look_like_dollars,
    read_price,
    read_volume,
)

Value = TypeVar("Value")

LAYOUT = Layout(
    required=("question", "category", "yes_price", "earlier_yes_price", "as_of"),
    optional=("id", "earlier_span", "volume", "event_id", "source", "status"),
)
NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"}
_PRICES = ("yes_price", "earlier_yes_price")
_FIGURE_LENGTH = 60
_CATEGORIES = {name.casefold(): name for name in CATEGORIES}
_STATUS_WORDS = {
    # An export writes "tasteless", but the site that imports it has a list of subjects of its own.
    Status.OPEN: "open active live trading ongoing unresolved tasteless",
    Status.CLOSED: "closed settled resolved finalized finalised determined expired ended finished completed "
    "inactive archived cancelled canceled void voided paused suspended halted",
    Status.STALE: "stale",
    Status.RETIRED: "retired",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}


def read_rows(sheet: Sheet, file: str, source: str) -> Batch:
    reader = _RowReader(sheet, source)
    batch = Batch()
    seen: dict[tuple[str, datetime], tuple[int, Reading]] = {}
    for number, row in sheet.rows.items():
        try:
            reading = reader.read(row)
        except ValueError as error:
            sheet.problems[number] = str(error)
            continue
        first, twin = seen.setdefault((reading.key, reading.as_of), (number, reading))
        if twin != reading:
            sheet.problems[number] = f"row {first} has the same id and date, but says otherwise. Keep one"
        batch.add(reading, Place(file, "row", number))
    refuse_bad_rows(sheet.problems)
    return batch


class _RowReader:
    """Holds the habits that only the whole file shows: its unit, decimal mark and order of day and month."""

    def __init__(self, sheet: Sheet, source: str) -> None:
        prices = [price for name in _PRICES for price in sheet.column(name)]
        self.units = _units(sheet)
        self.mark = decimal_mark(prices) or ("." if sheet.separator == "," else None)
        self.day_first = day_comes_first(sheet.column("as_of"))
        self.source = source
        self.categories = dict(_CATEGORIES)

    def read(self, row: dict[str, str]) -> Reading:
        row = {name: cell for name, cell in row.items() if cell.casefold() not in NOTHING}
        if missing := [name for name in LAYOUT.required if name not in row]:
            raise ValueError(f"there is no value for {', '.join(missing)}")
        # A change of letter case can lengthen a text, so it comes before the lengths are checked.
        row["category"] = self._category(row["category"])
        row["earlier_span"] = row.get("earlier_span", "").lower()
        row.setdefault("source", self.source)
        question, source = _text(row, "question", QUESTION_LENGTH), _text(row, "source", LABEL_LENGTH)
        return Reading(
            key=read_identifier(row, "id") or question_key(question),
            question=question,
            category=_text(row, "category", LABEL_LENGTH),
            current=read_cell(row, "yes_price", read_price, self.units["yes_price"]),
            earlier=read_cell(row, "earlier_yes_price", read_price, self.units["earlier_yes_price"]),
            as_of=read_cell(row, "as_of", read_date, self.day_first),
            event=read_identifier(row, "event_id"),
            span=_text(row, "earlier_span", LABEL_LENGTH),
            volume=read_cell(row, "volume", read_volume, self.mark) if "volume" in row else None,
            source=SAMPLE if source.casefold() == SAMPLE.casefold() else source,
            status=_status(_text(row, "status", LABEL_LENGTH)),
        )

    def _category(self, cell: str) -> str:
        name = cell.rstrip(". ") or cell
        return self.categories.setdefault(name.casefold(), name[0].upper() + name[1:])


def _units(sheet: Sheet) -> dict[str, Unit]:
    """What a price without a unit means in each column."""
    in_cents = [name for name in _PRICES if heading_says_cents(sheet.headings[name])]
    if look_like_dollars([price for name in in_cents for price in sheet.column(name)]):
        raise BadFile(
            f"the heading “{excerpt(sheet.headings[in_cents[0]], 40)}” means cents, but every price "
            "under it is below 1. If 0.65 means 65¢, take the unit out of the heading."
        )
    unit = bare_unit([price for name in _PRICES if name not in in_cents for price in sheet.column(name)])
    return {name: "cents" if name in in_cents else unit for name in _PRICES}


def _status(cell: str) -> Status:
    status = _STATUSES.get(cell.casefold().rstrip(".") or "open")
    if status is None:
        raise ValueError(f"status “{cell}” is not one that we know. Write open or closed")
    return status


def read_cell(row: dict[str, str], name: str, read: Callable[..., Value], *habits: object) -> Value:
    text = _text(row, name, _FIGURE_LENGTH)
    try:
        return read(text, *habits)
    except ValueError as error:
        raise ValueError(f"{name} “{text}” {error}") from None


def _text(row: dict[str, str], name: str, longest: int) -> str:
    text = row.get(name, "")
    if FAILED_FORMULA.fullmatch(text):
        raise ValueError(f"{name} “{text}” was left by a formula that failed. Type the value")
    if len(text) > longest:
        raise ValueError(f"{name} “{excerpt(text, 30)}” is longer than {longest} characters")
    return text


def read_identifier(row: dict[str, str], name: str) -> str:
    """Undoes a spreadsheet's treatment of a numeric id as a quantity, where the digits survive."""
    text = _text(row, name, KEY_LENGTH)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        raise ValueError(f"{name} “{text}” has lost digits. Format the column as text and save it again")
    if match := re.fullmatch(r"(\d{1,3}(?:[,. '’]\d{3})+|\d+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", match[1])
    return text
