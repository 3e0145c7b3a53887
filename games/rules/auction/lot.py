"""A lot: seven prediction-market positions, and the range that the table is told."""

from dataclasses import dataclass
from typing import Literal

from games.rules.hashing import digest
from games.rules.money import Cents

LOT_SIZE = 7
LOWEST_PRICE = 1
HIGHEST_PRICE = 99

Side = Literal["YES", "NO"]


@dataclass(frozen=True, slots=True)
class Position:
    """Prices are those of the side held. `source` and `as_of` (an ISO date) are outside the proof."""

    market: str
    side: Side
    entry: Cents
    current: Cents
    size: int
    source: str = ""
    as_of: str = ""

    @property
    def value(self) -> Cents:
        return (self.current - self.entry) * self.size


@dataclass(frozen=True, slots=True)
class Lot:
    """Positions are in deal order: one per seat, the Flip, the River, then the burn cards."""

    category: str
    low: Cents
    high: Cents
    positions: tuple[Position, ...]

    @property
    def true_value(self) -> Cents:
        return sum(position.value for position in self.positions)


def fingerprint(lot_id: str, salt: str, lot: Lot) -> str:
    cards = (digest(card.market, card.side, card.entry, card.current, card.size) for card in lot.positions)
    return digest(lot_id, salt, *cards)
