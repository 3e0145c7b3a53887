"""CSV that a spreadsheet shows as written, and never runs."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet may read a cell that starts like this as a formula. Leading apostrophes are matched too,
# so that `unescape` can tell the text's own from the one that we add.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
# Without it, Excel reads UTF-8 in the machine's old code page.
_BYTE_ORDER_MARK = "\ufeff"


def escape(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def write_csv(rows: Iterable[Iterable[object]], *, for_excel: bool = True) -> str:
    """Text is escaped and quoted. Pass figures as numbers, so that a negative one stays a number."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return (_BYTE_ORDER_MARK if for_excel else "") + out.getvalue()
