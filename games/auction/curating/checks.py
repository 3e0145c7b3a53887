"""What a curated lot must be, whether it came from the editor or from a file."""

from itertools import combinations

from django.core.exceptions import ValidationError

from games.rules.auction.bidding import MAX_BID
from games.rules.auction.lot import LOT_SIZE, Lot
from games.rules.auction.making import CONTRACT_PAYS
from games.rules.money import Cents, dollars

LARGEST_SIZE = 1_000_000
LONGEST_TITLE = 100


def check_lot(lot: Lot, stated_value: Cents | None = None) -> None:
    if len(lot.positions) != LOT_SIZE:
        raise ValidationError(f"A lot has {LOT_SIZE} positions, and this one has {len(lot.positions)}.")
    markets = [position.market.casefold() for position in lot.positions]
    for index, market in enumerate(markets):
        if (first := markets.index(market)) < index:
            raise ValidationError(f"Positions {first + 1} and {index + 1} are on the same market.")
    if not 0 <= lot.low < lot.high <= MAX_BID:
        raise ValidationError(
            f"The range is {dollars(lot.low)} to {dollars(lot.high)}. It must run from a lower figure "
            f"to a higher one, between $0 and {dollars(MAX_BID)}."
        )
    if stated_value is not None and stated_value != lot.true_value:
        raise ValidationError(
            f"The file's trueValue is {dollars(stated_value)}, but the positions add up to "
            f"{dollars(lot.true_value)}.{_priced_as_yes(lot, stated_value)}"
        )
    if not lot.low <= lot.true_value <= lot.high:
        raise ValidationError(
            f"The range, {dollars(lot.low)}–{dollars(lot.high)}, "
            f"must contain the true value, {dollars(lot.true_value)}."
        )


def _priced_as_yes(lot: Lot, stated_value: Cents) -> str:
    """A NO position that is given YES prices has its value's sign reversed."""
    nos = [index for index, card in enumerate(lot.positions) if card.side == "NO" and card.value]
    for count in range(len(nos), 0, -1):
        for suspects in combinations(nos, count):
            if lot.true_value - 2 * sum(lot.positions[index].value for index in suspects) == stated_value:
                card = lot.positions[suspects[0]]
                return (
                    " The cause is NO positions priced as YES: reversing "
                    f"position{'s' * (count > 1)} {', '.join(str(index + 1) for index in suspects)} "
                    "gives the file's figure. Prices are those of the side held, so if "
                    f"0.{card.entry:02} and 0.{card.current:02} in position {suspects[0] + 1} are YES "
                    f"prices, write 0.{CONTRACT_PAYS - card.entry:02} and "
                    f"0.{CONTRACT_PAYS - card.current:02}."
                )
    return ""
