"""An ended table of Books, measured against fair value."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from games.rules.books.house import PAYOUT
from games.rules.books.orders import side_price
from games.rules.books.play import Books
from games.rules.polyzoa.analysis import HouseResult, Split, Swing, Trip, explain_trip, running_splits
from games.rules.polyzoa.deck import Book, Card, Side, possible_cards


@dataclass(frozen=True, slots=True)
class JudgedFill:
    """`paid` and `fair` are for one contract of the side held, which `hits` of the `left` cards would win.

    `from_house` is the fill's share of what the house took on that book, in contracts.
    """

    window: int
    card: Card
    book: Book
    side: Side
    filled: int
    paid: int
    hits: int
    left: int
    from_house: Fraction
    gain: int

    @property
    def fair(self) -> Fraction:
        return Fraction(PAYOUT * self.hits, self.left)

    @property
    def expected(self) -> Fraction:
        return (self.fair - self.paid) * self.filled

    @property
    def spread_paid(self) -> Fraction:
        return (self.paid - self.fair) * self.from_house


@dataclass(frozen=True, slots=True)
class Breakdown:
    """Skill is `won_from_players − spread_paid`, both at fair value. `running` is the split so far."""

    seat: int
    fills: tuple[JudgedFill, ...]
    spread_paid: Fraction
    won_from_players: Fraction
    running: tuple[Split, ...]

    @property
    def split(self) -> Split:
        return self.running[-1]


def breakdown(books: Books, seat: int) -> Breakdown:
    fills = tuple(_judge(books, seat))
    skill = [Fraction(0)] * len(books.clearings)
    for fill in fills:
        skill[fill.window - 1] += fill.expected
    spread = sum((fill.spread_paid for fill in fills), Fraction(0))
    return Breakdown(seat, fills, spread, sum(skill) + spread, running_splits(books.table, seat, skill))


def house_result(books: Books) -> HouseResult:
    expected = sum(
        (trade.price - trade.quote.fair) * (trade.house_sold - trade.house_bought)
        for clearing in books.clearings
        for trade in clearing.trades
    )
    return HouseResult(books.table.house_result, Fraction(expected))


def trip(books: Books) -> Trip:
    """Why a void table is void."""
    cards = books.table.cards
    swings = []
    for clearing in books.clearings:
        fills = [fill for fill in clearing.fills if fill.filled]
        possible = possible_cards(cards[: clearing.window - 1])
        loss = {card: sum(fill.gain(card) for fill in fills) for card in possible}
        swings.append(Swing(tuple(loss[card] for card in possible), loss[cards[clearing.window - 1]]))
    return explain_trip(books.table, swings[-1], swings)


def _judge(books: Books, seat: int) -> Iterator[JudgedFill]:
    for clearing in books.clearings:
        card = books.table.cards[clearing.window - 1]
        trades = {trade.book: trade for trade in clearing.trades}
        for fill in clearing.fills:
            order = fill.order
            if order.seat != seat or not fill.filled:
                continue
            trade = trades[order.book]
            quote, yes = trade.quote, order.side == "yes"
            house = trade.house_sold if yes else trade.house_bought
            yield JudgedFill(
                window=clearing.window,
                card=card,
                book=order.book,
                side=order.side,
                filled=fill.filled,
                paid=side_price(order.side, trade.price),
                hits=quote.hits if yes else quote.left - quote.hits,
                left=quote.left,
                from_house=Fraction(fill.filled * house, trade.quantity),
                gain=fill.gain(card),
            )
