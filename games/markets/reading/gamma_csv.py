"""Polymarket's markets saved as a CSV file, with the reply's keys as its headings."""

import ast
from contextlib import suppress
from datetime import datetime
from typing import Any

from games.files.problems import refuse_bad_rows
from games.files.sheets import Layout, Sheet
from games.markets.reading.batch import Batch, Place
from games.markets.reading.dates import day_comes_first, read_date
from games.markets.reading.figures import decimal_mark, read_change, read_volume
from games.markets.reading.gamma import read_market
from games.markets.reading.market_csv import NOTHING, read_cell, read_identifier

_CHANGES = ("oneDayPriceChange", "oneWeekPriceChange", "oneMonthPriceChange")
_LISTS = ("outcomes", "outcomePrices", "tags", "events")
LAYOUT = Layout(
    required=("id", "question", "outcomes", "outcomePrices"),
    optional=(*_CHANGES, "active", "closed", "archived", "volume", "updatedAt", "category", "tags", "events"),
)


def read_rows(sheet: Sheet, file: str, now: datetime) -> Batch:
    """A spreadsheet respells numbers and dates, so each cell is first put back as Gamma would send it."""
    day_first = day_comes_first(sheet.column("updatedAt"))
    mark = decimal_mark([cell for name in _CHANGES for cell in sheet.column(name)]) or "."
    batch = Batch()
    for number, cells in sheet.rows.items():
        row = {name: cell for name, cell in cells.items() if cell.casefold() not in NOTHING}
        market: dict[str, Any] = row | {name: _list(row[name]) for name in _LISTS if name in row}
        try:
            market["id"] = read_identifier(row, "id")
            market |= {name: read_cell(row, name, read_change) for name in _CHANGES if name in row}
            if "volume" in row:
                market["volume"] = read_cell(row, "volume", read_volume, mark)
            if "updatedAt" in row:
                market["updatedAt"] = read_cell(row, "updatedAt", read_date, day_first)
        except ValueError as error:
            sheet.problems[number] = str(error)
        else:
            batch.add(read_market(market, None, now), Place(file, "row", number))
    refuse_bad_rows(sheet.problems)
    return batch


def _list(cell: str) -> Any:
    """pandas writes a list as Python does, such as ['Yes', 'No']. JSON is left for the reply's reader."""
    if cell.startswith(("['", "[{'")):
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return ast.literal_eval(cell)
    return cell
