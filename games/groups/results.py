"""A group's finished games as tidy rows: one for each bid, order or ticket. Nothing still in play is here."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from games.auction.lots import restore_prefetched
from games.auction.models import Lot
from games.groups.models import Group, GroupTable
from games.polyzoa.models import Table
from games.polyzoa.records import ended_tables, record_of
from games.rules.books.house import quotes
from games.rules.tickets import record as tickets_record
from games.rules.tickets.breakdown import breakdown


@dataclass(frozen=True, slots=True)
class Row:
    round: int
    table: int
    record_id: str
    player: str


@dataclass(frozen=True, slots=True)
class BidRow(Row):
    """Money is in dollars. A seat that placed no bid has `bid` None. `won` marks the winning bid itself."""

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


@dataclass(frozen=True, slots=True)
class OrderRow(Row):
    window: int
    book: str
    side: str
    price: int
    quantity: int
    filled: int
    yes_clearing_price: int | None
    yes_fair_value: float
    card: str


@dataclass(frozen=True, slots=True)
class TicketRow(Row):
    is_sage: int
    window: int
    question: str
    side: str
    stake: int
    line: int
    chance: float
    edge: float
    grade: str
    status: str
    gain: int


def bid_rows(group: Group) -> Iterator[BidRow]:
    lots = Lot.objects.filter(room__group_table__round__group=group, revealed_at__isnull=False)
    lots = lots.select_related("room__group_table__round").prefetch_related(
        "positions", "hands__player", "bids"
    )
    for lot in lots.order_by("room__group_table__round__number", "room__group_table__number", "number"):
        auction = restore_prefetched(lot)
        assert auction.result
        for street, bids in enumerate(auction.closed, start=1):
            amounts = {bid.seat: _dollars(bid.amount) for bid in bids}
            for hand in sorted(lot.hands.all(), key=lambda hand: hand.seat):
                won = (street, hand.seat) == (auction.result.street, auction.result.winner)
                yield BidRow(
                    *_where(lot.room.group_table, lot),
                    player=hand.player.name,
                    table_size=auction.seats,
                    lot=lot.number,
                    street=street,
                    bid=amounts.get(hand.seat),
                    private_card=_dollars(auction.lot.positions[hand.seat].value),
                    range_low=_dollars(lot.low),
                    range_high=_dollars(lot.high),
                    true_value=_dollars(auction.result.true_value),
                    won=int(won),
                    profit=_dollars(lot.profit if won else 0),
                )


def order_rows(group: Group) -> Iterator[OrderRow]:
    for table in _tables(group, "books"):
        record = record_of(table)
        cards = tuple(window["card"] for window in record["windows"])
        for number, window in enumerate(record["windows"], start=1):
            for order in window["orders"]:
                yield OrderRow(
                    *_where(table.room.group_table, table),
                    player=record["seats"][order["seat"]],
                    window=number,
                    **{key: order[key] for key in ("book", "side", "price", "quantity", "filled")},
                    yes_clearing_price=window["prices"].get(order["book"]),
                    yes_fair_value=round(float(quotes(cards[: number - 1])[order["book"]].fair), 2),
                    card=window["card"],
                )


def ticket_rows(group: Group) -> Iterator[TicketRow]:
    for table in _tables(group, "tickets"):
        record = record_of(table)
        played = tickets_record.restore(record)
        for seat, name in enumerate(record["seats"]):
            for graded in breakdown(played, seat).tickets:
                ticket, odds = graded.ticket, graded.odds
                yield TicketRow(
                    *_where(table.room.group_table, table),
                    player=name,
                    is_sage=int(seat == table.sage),
                    window=ticket.window,
                    question=ticket.asks.text,
                    side=ticket.side,
                    stake=ticket.stake,
                    line=odds.line,
                    chance=round(float(odds.chance), 4),
                    edge=round(float(odds.edge), 4),
                    grade=odds.grade,
                    status=ticket.status,
                    gain=ticket.gain,
                )


def _tables(group: Group, game: str) -> QuerySet[Table]:
    tables = ended_tables().filter(room__group_table__round__group=group, game=game)
    return tables.select_related("room__group_table__round").order_by(
        "room__group_table__round__number", "room__group_table__number"
    )


def _where(table: GroupTable, game: Lot | Table) -> tuple[int, int, str]:
    return table.round.number, table.number, str(game.pk)


def _dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
