"""A group's lots as a spreadsheet, with one row for each seat on each street."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from accounts.models import Player
from games.archive.models import FinishedGame
from games.auction.archiving import as_recorded
from games.groups.results import Export, Origin, Row, exports


@dataclass(frozen=True, slots=True)
class BidRow(Row):
    """Money is in dollars. A seat that placed no bid has `bid` None. `won` marks the winning bid itself.

    `is_bot` marks the rows of a stand-in bot, and `won_by_bot` every row of a lot that one won.
    """

    table_size: int
    lot: int
    street: int
    bid: Decimal | None
    private_card: Decimal
    range_low: Decimal
    range_high: Decimal
    true_value: Decimal
    won: int
    profit: Decimal
    is_bot: int
    won_by_bot: int


def bid_rows(origin: Origin, game: FinishedGame) -> Iterator[BidRow]:
    auction = as_recorded(game.record)
    lot, result = auction.lot, auction.result
    assert result
    bots = [player.kind == Player.Kind.BOT for player in game.players]
    for street, bids in enumerate(auction.closed, start=1):
        amounts = {bid.seat: _dollars(bid.amount) for bid in bids}
        for seat, player in enumerate(game.players):
            won = (street, seat) == (result.street, result.winner)
            yield BidRow(
                *origin,
                player=player.name,
                table_size=auction.seats,
                lot=game.number,
                street=street,
                bid=amounts.get(seat),
                private_card=_dollars(lot.positions[seat].value),
                range_low=_dollars(lot.low),
                range_high=_dollars(lot.high),
                true_value=_dollars(result.true_value),
                won=int(won),
                profit=_dollars(result.profit if won else 0),
                is_bot=int(bots[seat]),
                won_by_bot=int(result.winner is not None and bots[result.winner]),
            )


def _dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


exports.register("auction", Export("bids", BidRow, bid_rows))
