"""Checking a file that claims to be the record of any of the games."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from games.rules.auction import record as auction
from games.rules.books import record as books
from games.rules.json_limits import check_depth, count_values
from games.rules.records import FORMAT, Discrepancy, Record
from games.rules.tickets import record as tickets

MAX_RECORD_MEGABYTES = 4
MAX_RECORD_BYTES = MAX_RECORD_MEGABYTES * 1024 * 1024
# The largest record that the rules allow, a Books table full of orders, has about 60,000.
MAX_RECORD_VALUES = 150_000
LONGEST_MESSAGE = 500

CHECKERS: dict[str, Callable[[Record], Iterator[str]]] = {
    "auction": auction.check,
    "books": books.check,
    "tickets": tickets.check,
}


@dataclass(frozen=True, slots=True)
class Report:
    """The checks passed, in order, up to the first discrepancy. `record` is None unless all passed."""

    passed: tuple[str, ...]
    discrepancy: str | None
    record: Record | None = None

    @property
    def ok(self) -> bool:
        return self.discrepancy is None


def verify(data: bytes) -> Report:
    passed = []
    try:
        record = _parse(data)
        for sentence in _checker(record)(record):
            passed.append(sentence)
    except Discrepancy as discrepancy:
        return Report(tuple(passed), _one_line(str(discrepancy)))
    except RecursionError:
        return Report(tuple(passed), "the file is nested too deeply to be a record")
    return Report(tuple(passed), None, record)


def _parse(data: bytes) -> Record:
    if len(data) > MAX_RECORD_BYTES:
        raise Discrepancy(f"the file is over {MAX_RECORD_MEGABYTES} MB, the most that a record may be")
    if not data.strip():
        raise Discrepancy("the file is empty")
    if count_values(data) > MAX_RECORD_VALUES:
        raise Discrepancy(f"the file holds over {MAX_RECORD_VALUES:,} values, more than any record does")
    try:
        record = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Discrepancy("the file isn't UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise Discrepancy(f"the file isn't JSON: {error}") from None
    except ValueError:
        raise Discrepancy("the file holds a number too long to read") from None
    if not isinstance(record, dict):
        raise Discrepancy("a record is one JSON object, and this file holds something else")
    check_depth(record)
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    """Readers disagree on which of two values for a key counts, so a record with both proves nothing."""
    if len(merged := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Discrepancy(f"the key {json.dumps(key)} appears twice in one object")
    return merged


def _checker(record: Record) -> Callable[[Record], Iterator[str]]:
    if record.get("format") != FORMAT:
        raise Discrepancy(f"format must be {FORMAT}, the only one that this version reads")
    game = record.get("game")
    if not isinstance(game, str) or game not in CHECKERS:
        raise Discrepancy(f"game must be one of {', '.join(CHECKERS)}")
    return CHECKERS[game]


def _one_line(message: str) -> str:
    """A message may quote the file, which must not be able to add a line or steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message[:LONGEST_MESSAGE])
