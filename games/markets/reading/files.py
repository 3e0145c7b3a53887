"""The one way in for a file of markets, from the command line or the admin."""

import json
import re
from typing import IO, Any
from unicodedata import normalize

from django.utils import timezone

from games.files.problems import BadFile
from games.files.sheets import read_sheet
from games.files.workbooks import file_text
from games.markets.models import KEY_LENGTH
from games.markets.reading import gamma_csv, market_csv
from games.markets.reading.batch import MOST_MARKETS, Batch
from games.markets.reading.gamma import TOO_MANY, read_reply
from games.rules.json_limits import check_depth, count_values

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
# Ten megabytes of Polymarket's replies hold about 350,000.
MOST_VALUES = 500_000
# A CSV file may begin with a bracket too, in a title such as “[Draft] Markets”.
_JSON = re.compile(r"""\s*(?:\{|\[\s*(?:[]["{\d]|$))""")
# In other columns, full-width letters and digits count as plain ones.
_FREE_TEXT = ("question", "source")
_NOT_SPACE = re.compile(r"\S")


def read_file(name: str, file: IO[bytes], source: str = "") -> Batch:
    """`source` names where a CSV file's rows come from, for those that don't say."""
    try:
        return _read(name, file.read(MOST_BYTES + 1), source)
    except BadFile as error:
        raise error.named(name) from None


def _read(name: str, content: bytes, source: str) -> Batch:
    if len(content) > MOST_BYTES:
        raise BadFile(f"it is over the limit of {MOST_MEGABYTES} MB. Split it into smaller files.")
    text, note = file_text(content, MOST_BYTES)
    if _JSON.match(text):
        _check_size(text.encode())
        return read_reply(_parse(text), timezone.now(), file=name)
    sheet = read_sheet(text, [market_csv.LAYOUT, gamma_csv.LAYOUT], MOST_MARKETS, "markets")
    for row in sheet.rows.values():
        for column, cell in row.items():
            # A longer cell is a list, or will be refused. Lengths are checked again after this.
            if column not in _FREE_TEXT and len(cell) <= KEY_LENGTH:
                row[column] = normalize("NFKC", cell)
    if sheet.layout is gamma_csv.LAYOUT:
        batch = gamma_csv.read_rows(sheet, name, timezone.now())
    else:
        batch = market_csv.read_rows(sheet, name, source)
    batch.notes += [f"{name}: {note}"] if note else []
    return batch


def _check_size(content: bytes) -> None:
    if content.count(b'"question"') > MOST_MARKETS:
        raise BadFile(TOO_MANY)
    if count_values(content) > MOST_VALUES:
        raise BadFile(f"it holds more than {MOST_VALUES:,} values. Split it into smaller files.")


def _parse(text: str) -> Any:
    """One JSON document, or several in a row, as in JSON Lines. Several are read as one list."""
    decoder, position = json.JSONDecoder(), 0
    documents: list[Any] = []
    try:
        while start := _NOT_SPACE.search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents.append(document)
            if len(documents) > MOST_MARKETS:
                raise BadFile(TOO_MANY)
        check_depth(documents)
    except json.JSONDecodeError as error:
        raise BadFile(
            f"line {error.lineno}, column {error.colno}: the JSON is broken ({error.msg})."
        ) from None
    except (ValueError, RecursionError):
        raise BadFile("the JSON is nested too deeply, or holds a number that is too long.") from None
    if len(documents) == 1:
        return documents[0]
    return [item for each in documents for item in (each if isinstance(each, list) else [each])]
