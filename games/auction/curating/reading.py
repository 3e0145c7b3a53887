"""Reads the curators' JSON. No figure passes through a float."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.text import slugify

from games.auction.curating.checks import LARGEST_SIZE, LONGEST_TITLE, check_lot
from games.files.text import BadText, clean_text, excerpt
from games.markets.models import CATEGORIES, LABEL_LENGTH, QUESTION_LENGTH
from games.rules.auction.bidding import MAX_BID
from games.rules.auction.lot import HIGHEST_PRICE, LOT_SIZE, LOWEST_PRICE, Lot, Position, Side
from games.rules.json_limits import check_depth, count_values
from games.rules.money import Cents

MOST_MEGABYTES = 1
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_LOTS = 500
# A lot has about 50.
MOST_VALUES = 300 * MOST_LOTS
PROBLEMS_SHOWN = 20
# A program that works in floats writes 1 − 0.7 as 0.30000000000000004. This is in cents.
_FLOAT_NOISE = Decimal("1e-6")
_NUMBER_IN_QUOTES = re.compile(r"\s*-?\$?[0-9]*\.?[0-9]+\s*")
_SIDES: dict[str, Side] = {"YES": "YES", "NO": "NO"}


@dataclass(frozen=True, slots=True)
class Draft:
    title: str
    lot: Lot


class _Object(dict[str, Any]):
    """A JSON object in which `payout_range` and `PayoutRange` are both `payoutRange`."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        for key, value in pairs:
            if self.fold(key) in self:
                raise ValidationError(f"The key {_quoted(key)} appears twice in one object.")
            self[self.fold(key)] = value

    @staticmethod
    def fold(key: str) -> str:
        return re.sub(r"[\s_-]", "", key).lower()

    def has(self, key: str) -> bool:
        return self.get(self.fold(key)) not in (None, "")

    def need(self, key: str) -> Any:
        if not self.has(key):
            raise ValidationError(f"{key} is missing.")
        return self[self.fold(key)]


def read_lots(file: IO[bytes]) -> list[Draft]:
    """Every lot in the file, or a ValidationError that names the first problem of each bad one."""
    document = _parse(file.read(MOST_BYTES + 1))
    entries = document if isinstance(document, list) else [document]
    if not 1 <= len(entries) <= MOST_LOTS:
        raise ValidationError(f"A file holds 1 to {MOST_LOTS} lots, and this one has {len(entries):,}.")
    drafts, problems = [], []
    for number, entry in enumerate(entries, 1):
        try:
            drafts.append(_draft(entry))
        except ValidationError as error:
            problems.append(f"Lot {number}: {error.messages[0]}")
    if len(problems) > PROBLEMS_SHOWN:
        problems[PROBLEMS_SHOWN:] = [f"Other lots with problems: {len(problems) - PROBLEMS_SHOWN}."]
    if problems:
        raise ValidationError(problems)
    return drafts


def _parse(content: bytes) -> Any:
    if len(content) > MOST_BYTES:
        raise ValidationError(f"The file is over the limit of {MOST_MEGABYTES} MB. Split it in two.")
    if not content.strip():
        raise ValidationError("The file is empty.")
    if count_values(content) > MOST_VALUES:
        raise ValidationError(
            f"The file holds over {MOST_VALUES:,} values, far more than {MOST_LOTS} lots do."
        )
    try:
        document = json.loads(content, parse_float=Decimal, parse_int=Decimal, object_pairs_hook=_Object)
        check_depth(document)
    except UnicodeDecodeError:
        raise ValidationError("The file isn't UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise ValidationError(
            f"The JSON is broken at line {error.lineno}, column {error.colno} ({error.msg}), "
            f"near {_quoted(error.doc[max(error.pos - 15, 0) : error.pos + 15])}. "
            "JSON has no comments or code fences, and no comma after a last item."
        ) from None
    except (RecursionError, InvalidOperation):
        raise ValidationError("The JSON is nested too deeply, or holds an impossible number.") from None
    return document


def _draft(entry: Any) -> Draft:
    if not isinstance(entry, _Object):
        raise ValidationError("A lot is an object with category, payoutRange and positions.")
    bounds, cards = entry.need("payoutRange"), entry.need("positions")
    if not isinstance(bounds, list) or len(bounds) != 2:
        raise ValidationError("payoutRange must be two amounts in dollars, such as [180, 420].")
    if not isinstance(cards, list):
        raise ValidationError(f"positions must be a list of {LOT_SIZE}.")
    positions = []
    for number, card in enumerate(cards, 1):
        with _in_position(number):
            positions.append(_position(card))
    low, high = (_cents(bound, "payoutRange") for bound in bounds)
    lot = Lot(standard_category(_text(entry, "category", LABEL_LENGTH)), low, high, tuple(positions))
    check_lot(lot, _cents(entry.need("trueValue"), "trueValue") if entry.has("trueValue") else None)
    return Draft(_text(entry, "title", LONGEST_TITLE) if entry.has("title") else "", lot)


def standard_category(name: str) -> str:
    return next((known for known in CATEGORIES if slugify(known) == slugify(name)), name)


@contextmanager
def _in_position(number: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise ValidationError(f"In position {number}, {error.messages[0]}") from None


def _position(card: Any) -> Position:
    if not isinstance(card, _Object):
        raise ValidationError("there must be an object with market, side, entry, currentPrice and size.")
    side = _SIDES.get(str(card.need("side")).strip().upper())
    if side is None:
        raise ValidationError(f"side is {_quoted(card.need('side'))}, and must be YES or NO.")
    size = _number(card.need("size"), "size")
    if not 1 <= size <= LARGEST_SIZE or size % 1:
        raise ValidationError(f"size is {_quoted(size)}, and must be a whole number, 1 to {LARGEST_SIZE:,}.")
    market = _text(card, "market", QUESTION_LENGTH)
    return Position(market, side, _price(card, "entry"), _price(card, "currentPrice"), int(size))


def _text(entry: _Object, key: str, longest: int) -> str:
    value = entry.need(key)
    with suppress(BadText):
        if isinstance(value, str) and (text := clean_text(value, longest)):
            return text
    raise ValidationError(f"{key} must be text of 1 to {longest} characters.")


def _price(card: _Object, key: str) -> Cents:
    price = _cents(card.need(key), key)
    if not LOWEST_PRICE <= price <= HIGHEST_PRICE:
        raise ValidationError(
            f"{key} is {_quoted(card.need(key))}. Prices are in dollars, 0.01 to 0.99, so 40¢ is 0.40."
        )
    return price


def _cents(value: Any, key: str) -> Cents:
    cents = _number(value, key) * 100
    if abs(cents - round(cents)) > _FLOAT_NOISE:
        raise ValidationError(f"{key} has {_quoted(value)}, which isn't a whole number of cents.")
    return round(cents)


def _number(value: Any, key: str) -> Decimal:
    if isinstance(value, str) and _NUMBER_IN_QUOTES.fullmatch(value):
        value = Decimal(value.replace("$", ""))
    if not isinstance(value, Decimal):
        raise ValidationError(f"{key} has {_quoted(value)}. Write a plain number, with a point for decimals.")
    if value.copy_abs() > MAX_BID:
        raise ValidationError(f"{key} has {_quoted(value)}, which is far too large.")
    return value


def _quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return f"“{excerpt(str(value), 40)}”"
