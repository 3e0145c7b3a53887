"""A CSV file of markets."""

import hashlib
import re
from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from django.utils.text import Truncator

from games.markets.models import CATEGORIES, KEY_LENGTH, LABEL_LENGTH, QUESTION_LENGTH, SAMPLE, Status
from games.markets.reading.batch import BadFile, Batch, Reading
from games.markets.reading.dates import day_comes_first, read_date
from games.markets.reading.figures import Unit, bare_unit, decimal_mark, read_price, read_volume
from games.markets.reading.sheets import REQUIRED, Sheet, read_sheet

Value = TypeVar("Value")

_PRICES = ("yes_price", "earlier_yes_price")
_FIGURE_LENGTH = 60
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"}
_CATEGORIES = {name.casefold(): name for name in CATEGORIES}
# The statuses that an export carries to another site. That site has its own list of tasteless subjects.
_CARRIED = {status.value: status for status in (Status.CLOSED, Status.STALE, Status.RETIRED)}


def read_csv(text: str, source: str = "") -> Batch:
    sheet = read_sheet(text)
    reader = _RowReader(sheet, source)
    batch = Batch()
    seen: dict[tuple[str, datetime], tuple[int, Reading]] = {}
    for number, row in sheet.rows.items():
        try:
            reading = reader.read(row)
        except ValueError as error:
            raise BadFile(f"row {number}: {error}.") from None
        first, twin = seen.setdefault((reading.key, reading.as_of), (number, reading))
        if twin != reading:
            raise BadFile(
                f"row {number}: row {first} has the same id and date, but says otherwise. Keep one."
            )
        batch.add(reading)
    return batch


class _RowReader:
    """Holds the habits that only the whole file shows: its unit, decimal mark and order of day and month."""

    def __init__(self, sheet: Sheet, source: str) -> None:
        prices = [price for name in _PRICES for price in sheet.column(name)]
        unheaded = [name for name in _PRICES if not re.search(r"[%¢]|cent", sheet.headings[name], re.I)]
        unit = bare_unit([price for name in unheaded for price in sheet.column(name)])
        self.units: dict[str, Unit] = {name: unit if name in unheaded else "cents" for name in _PRICES}
        self.mark = decimal_mark(prices) or ("." if sheet.separator == "," else None)
        self.day_first = day_comes_first(sheet.column("as_of"))
        self.source = source
        self.categories = dict(_CATEGORIES)

    def read(self, row: dict[str, str]) -> Reading:
        row = {name: cell for name, cell in row.items() if cell.casefold() not in _NOTHING}
        if missing := [name for name in REQUIRED if name not in row]:
            raise ValueError(f"there is no value for {', '.join(missing)}")
        question = _text(row, "question", QUESTION_LENGTH)
        category = _text(row, "category", LABEL_LENGTH).rstrip(". ") or row["category"]
        source = _text(row, "source", LABEL_LENGTH) or self.source
        volume = _cell(row, "volume", read_volume, self.mark) if "volume" in row else None
        return Reading(
            key=_identifier(row, "id") or hashlib.sha256(question.casefold().encode()).hexdigest()[:20] + "q",
            question=question,
            category=self.categories.setdefault(category.casefold(), category[0].upper() + category[1:]),
            current=_cell(row, "yes_price", read_price, self.units["yes_price"]),
            earlier=_cell(row, "earlier_yes_price", read_price, self.units["earlier_yes_price"]),
            as_of=_cell(row, "as_of", read_date, self.day_first),
            event=_identifier(row, "event_id"),
            span=_text(row, "earlier_span", LABEL_LENGTH).lower(),
            volume=volume,
            source=SAMPLE if source.casefold() == SAMPLE.casefold() else source,
            status=_CARRIED.get(row.get("status", "").casefold(), Status.OPEN),
        )


def _cell(row: dict[str, str], name: str, read: Callable[..., Value], habit: object) -> Value:
    text = _text(row, name, _FIGURE_LENGTH)
    try:
        return read(text, habit)
    except ValueError as error:
        raise ValueError(f"{name} “{text}” {error}") from None


def _text(row: dict[str, str], name: str, longest: int) -> str:
    text = row.get(name, "")
    if len(text) > longest:
        raise ValueError(f"{name} “{Truncator(text).chars(30)}” is longer than {longest} characters")
    return text


def _identifier(row: dict[str, str], name: str) -> str:
    """Undoes a spreadsheet's treatment of a numeric id as a quantity, where the digits survive."""
    text = _text(row, name, KEY_LENGTH)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        raise ValueError(f"{name} “{text}” has lost digits. Format the column as text and save it again")
    if match := re.fullmatch(r"(\d{1,3}(?:[,. '’]\d{3})+|\d+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", match[1])
    return text
