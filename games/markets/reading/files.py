"""The one way in for a file of markets, from the command line or the admin."""

import json
import re
from typing import IO

from django.utils import timezone

from games.markets.reading.batch import MOST_MARKETS, BadFile, Batch
from games.markets.reading.gamma import read_reply
from games.markets.reading.market_csv import read_csv

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
# A CSV file may begin with a bracket too, in a title such as “[Draft] Markets”.
_JSON = re.compile(r"""\s*(?:\{|\[\s*(?:[]["{\d]|$))""")


def read_file(name: str, file: IO[bytes], source: str = "") -> Batch:
    """`source` names where a CSV file's rows come from, for those that don't say."""
    try:
        return _read(file.read(MOST_BYTES + 1), source)
    except BadFile as error:
        raise BadFile(f"{name}: {error}") from None


def _read(content: bytes, source: str) -> Batch:
    if len(content) > MOST_BYTES:
        raise BadFile(f"it is over the limit of {MOST_MEGABYTES} MB. Split it into smaller files.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadFile(
            f"line {line} is not UTF-8 text. Save the file as “CSV UTF-8”, or UTF-8 JSON."
        ) from None
    if not text.strip():
        raise BadFile("it is empty.")
    return _read_json(text) if _JSON.match(text) else read_csv(text, source)


def _read_json(text: str) -> Batch:
    try:
        reply = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadFile(
            f"line {error.lineno}, column {error.colno}: the JSON is broken ({error.msg})."
        ) from None
    except (ValueError, RecursionError):
        raise BadFile("the JSON is nested too deeply, or holds a number that is too long.") from None
    batch = read_reply(reply, timezone.now())
    if len(batch) > MOST_MARKETS:
        raise BadFile(f"it has more than {MOST_MARKETS:,} markets. Split it into smaller files.")
    if batch.skipped and not batch.news and all(s.reason.startswith("malformed") for s in batch.skipped):
        first = batch.skipped[0]
        raise BadFile(
            f"none of it reads as a Polymarket market. The first, “{first.question}”: {first.reason}."
        )
    return batch
