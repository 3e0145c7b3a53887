"""A group's tables as spreadsheets, with one row for each order or ticket."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.archive.models import FinishedGame
from games.groups.results import Export, Origin, Row, exports
from games.rules.books.house import quotes
from games.rules.tickets import record as tickets_record
from games.rules.tickets.breakdown import breakdown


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


def order_rows(origin: Origin, game: FinishedGame) -> Iterator[OrderRow]:
    record = game.record
    cards = tuple(window["card"] for window in record["windows"])
    for number, window in enumerate(record["windows"], start=1):
        for order in window["orders"]:
            yield OrderRow(
                *origin,
                player=record["seats"][order["seat"]],
                window=number,
                **{key: order[key] for key in ("book", "side", "price", "quantity", "filled")},
                yes_clearing_price=window["prices"].get(order["book"]),
                yes_fair_value=round(float(quotes(cards[: number - 1])[order["book"]].fair), 2),
                card=window["card"],
            )


def ticket_rows(origin: Origin, game: FinishedGame) -> Iterator[TicketRow]:
    played = tickets_record.restore(game.record)
    for seat, player in enumerate(game.players):
        for graded in breakdown(played, seat).tickets:
            ticket, odds = graded.ticket, graded.odds
            yield TicketRow(
                *origin,
                player=player.name,
                is_sage=int(seat == played.table.sage),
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


exports.register("books", Export("orders", OrderRow, order_rows))
exports.register("tickets", Export("tickets", TicketRow, ticket_rows))
