"""Dates as people type them, without guessing between day and month."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser

_NUMERIC = re.compile(r"(\d{1,2}) ?([/.-]) ?(\d{1,2}) ?\2 ?(\d{4}|\d\d)\b")
_MONTHS = 12
# A spreadsheet cell that lost its date format shows the days since this one.
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_SERIAL = re.compile(r"[45]\d{4}([.,]\d+)?")
# A part that the text leaves out is taken from the default, so it differs between these two.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


def day_comes_first(dates: list[str]) -> bool | None:
    """What the file's unmistakable dates, such as 30/04/2026, say of the others. None if they don't."""
    orders = set()
    for text in dates:
        if match := _NUMERIC.match(text):
            first, second = int(match[1]), int(match[3])
            if (first > _MONTHS) != (second > _MONTHS):
                orders.add(first > _MONTHS)
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=1024)
def read_date(text: str, day_first: bool | None) -> datetime:
    """In UTC, which is also assumed when the text names no zone."""
    if _SERIAL.fullmatch(text):
        return _SERIAL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    with suppress(ValueError, ArithmeticError):
        # Most files use ISO dates, which this reads many times faster than dateutil does.
        if "W" not in text:  # A week is not a whole date.
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0).astimezone(UTC)
    match = _NUMERIC.match(text)
    if match and day_first is None:
        first, second = int(match[1]), int(match[3])
        day_first = match[2] == "."
        if not day_first and first != second and max(first, second) <= _MONTHS:
            raise ValueError("could be day first or month first. Write it as YYYY-MM-DD")
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(match and day_first), tzinfos=_known_zone)
            for default in _DEFAULTS
        )
        if one == other:
            return one.astimezone(UTC).replace(microsecond=0)
    except (ValueError, ArithmeticError):
        pass
    raise ValueError("is not a whole date. Write it as YYYY-MM-DD")


def _known_zone(name: str | None, offset: int | None) -> int:
    if name and offset is None:
        raise ValueError(name)
    return offset or 0
