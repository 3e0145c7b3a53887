"""Making a lot from real market moves, so that its cards matter and its range gives little away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from games.rules.auction.lot import HIGHEST_PRICE, LOT_SIZE, LOWEST_PRICE, Lot, Position
from games.rules.money import Cents

SMALLEST_MOVE: Cents = 2
CONTRACT_PAYS: Cents = 100
RANGE_STEP: Cents = 20_00
RANGE_BOTTOMS = range(100_00, 400_00 + 1, RANGE_STEP)
NARROWEST_RANGE = 2
WIDEST_RANGE = 3
# A card's standard deviation, as a share of its mean.
CARD_DEVIATION = Fraction(3, 4)
# Sizes are round: (from this size up, a multiple of this).
SIZE_STEPS = ((1000, 50), (100, 10), (0, 5))


@dataclass(frozen=True, slots=True)
class Quote:
    """A market's YES price, then and now. Markets with the same `event` move together; "" is no event."""

    market: str
    event: str
    earlier: Cents
    current: Cents
    source: str = ""
    as_of: str = ""


class TooFewMarkets(Exception):
    """The quotes hold fewer than seven different usable markets."""


def is_usable(earlier: Cents, current: Cents) -> bool:
    return (
        LOWEST_PRICE <= earlier <= HIGHEST_PRICE
        and LOWEST_PRICE <= current <= HIGHEST_PRICE
        and abs(current - earlier) >= SMALLEST_MOVE
    )


def make_lot(category: str, quotes: Sequence[Quote], rng: Random) -> Lot:
    """Draw the range, then seven markets, then a value for each card until their sum is in the range."""
    low = rng.choice(RANGE_BOTTOMS)
    high = rng.randrange(NARROWEST_RANGE * low, WIDEST_RANGE * low + 1, RANGE_STEP)
    chosen = _choose(category, quotes, rng)
    moves = [quote.current - quote.earlier for quote in chosen]
    mean = (low + high) // (2 * LOT_SIZE)
    deviation = mean * CARD_DEVIATION.numerator // CARD_DEVIATION.denominator
    while True:
        holdings = [_holding(move, round(rng.gauss(mean, deviation))) for move in moves]
        if low <= sum(move * held for move, held in zip(moves, holdings, strict=True)) <= high:
            return Lot(category, low, high, tuple(map(_position, chosen, holdings)))


def _choose(category: str, quotes: Sequence[Quote], rng: Random) -> list[Quote]:
    """Seven different markets, repeating an event only when there are no others."""
    chosen: list[Quote] = []
    repeats: list[Quote] = []
    markets: set[str] = set()
    events: set[str] = set()
    for quote in _shuffled(quotes, rng):
        if quote.market in markets or not is_usable(quote.earlier, quote.current):
            continue
        markets.add(quote.market)
        (repeats if quote.event and quote.event in events else chosen).append(quote)
        events.add(quote.event)
        if len(chosen) == LOT_SIZE:
            break
    if len(markets) < LOT_SIZE:
        raise TooFewMarkets(
            f"A lot needs {LOT_SIZE} markets that moved at least {SMALLEST_MOVE}¢, "
            f"and {category} has {len(markets)}."
        )
    chosen += repeats[: LOT_SIZE - len(chosen)]
    # Large events are met first, which would otherwise tie them to the first seats.
    rng.shuffle(chosen)
    return chosen


def _shuffled(quotes: Sequence[Quote], rng: Random) -> Iterator[Quote]:
    """A lazy shuffle, since a catalogue is long and a lot needs only its first few."""
    left = list(quotes)
    while left:
        index = rng.randrange(len(left))
        left[index], left[-1] = left[-1], left[index]
        yield left.pop()


def _holding(move: Cents, target: Cents) -> int:
    """The round number of YES contracts worth closest to `target`; negative for NO contracts."""
    wanted, each = abs(target), abs(move)
    step = next(step for start, step in SIZE_STEPS if wanted >= start * each)
    size = step * max(1, (2 * wanted + each * step) // (2 * each * step))
    return size if (target >= 0) == (move > 0) else -size


def _position(quote: Quote, held: int) -> Position:
    if held > 0:
        return Position(quote.market, "YES", quote.earlier, quote.current, held, quote.source, quote.as_of)
    entry, current = CONTRACT_PAYS - quote.earlier, CONTRACT_PAYS - quote.current
    return Position(quote.market, "NO", entry, current, -held, quote.source, quote.as_of)
