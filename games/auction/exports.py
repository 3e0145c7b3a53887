"""A group's lots as a spreadsheet, with one row for each seat on each street."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from accounts.models import Player
from games.archive.models import FinishedGame
from games.auction.archiving import as_recorded
from games.auction.models import Estimate
from games.bots.margin import expected_value
from games.bots.valuation import believe
from games.groups.results import Export, Origin, Row, exports
from games.rules.auction.bidding import Auction
from games.rules.auction.view import view_on


@dataclass(frozen=True, slots=True)
class BidRow(Row):
    """Money is in dollars. A seat that placed no bid has `bid` None. `won` marks the winning bid itself.

    `is_bot` marks the rows of a bot, and `won_by_bot` every row of a lot that one won.
    `coach_estimate` rests on the cards that the seat had seen, and `expected_value` on all that anyone saw.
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
    estimate: Decimal | None
    coach_estimate: Decimal
    expected_value: Decimal


def bid_rows(origin: Origin, game: FinishedGame) -> Iterator[BidRow]:
    given = Estimate.objects.filter(lot=game.pk) if game.room.options.get("estimates") else ()
    estimates = {(each.street, each.seat): each.amount for each in given}
    return rows_of_lot(origin, game.number, as_recorded(game.record), game.players, estimates)


def rows_of_lot(
    origin: Origin,
    number: int,
    auction: Auction,
    players: Sequence[Player],
    estimates: Mapping[tuple[int, int], int],
) -> Iterator[BidRow]:
    """`estimates` are by street and seat."""
    lot, result = auction.lot, auction.result
    assert result
    bots = [player.kind == Player.Kind.BOT for player in players]
    worth = _dollars(expected_value(auction))
    for street, bids in enumerate(auction.closed, start=1):
        amounts = {bid.seat: _dollars(bid.amount) for bid in bids}
        for seat, player in enumerate(players):
            won = (street, seat) == (result.street, result.winner)
            yield BidRow(
                *origin,
                player=player.name,
                table_size=auction.seats,
                lot=number,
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
                estimate=_dollars(estimates[street, seat]) if (street, seat) in estimates else None,
                coach_estimate=_dollars(round(believe(view_on(auction, seat, street)).mean())),
                expected_value=worth,
            )


def _dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


exports.register("auction", Export("bids", BidRow, bid_rows))
