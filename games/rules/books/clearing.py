"""The call market: at the lock each book clears once, at one price."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.rules.books.house import PAYOUT, Quote, quotes
from games.rules.books.orders import Order, side_price
from games.rules.polyzoa.deck import HITS, Book, Card, Cards, Side

# Players' contracts at each YES price, as (price, quantity), lowest price first. It names no seat.
Levels = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Trade:
    """A book that traded. `price` is YES's. `demand` is the YES orders, and `supply` the NO orders."""

    book: Book
    price: int
    quantity: int
    house_sold: int
    house_bought: int
    quote: Quote
    demand: Levels
    supply: Levels


@dataclass(frozen=True, slots=True)
class Fill:
    """What became of an order: `filled` contracts, for `cost` tokens in all."""

    order: Order
    filled: int
    cost: int

    @property
    def released(self) -> int:
        return self.order.reserved - self.cost

    def gain(self, card: Card) -> int:
        right = (card in HITS[self.order.book]) == (self.order.side == "yes")
        return PAYOUT * self.filled * right - self.cost


@dataclass(frozen=True, slots=True)
class Clearing:
    """`fills` has an entry for every order that stood at the lock, filled or not."""

    window: int
    trades: tuple[Trade, ...]
    fills: tuple[Fill, ...]


class Rung(NamedTuple):
    """What would happen at one YES price. `stranded` is unfilled contracts priced strictly better."""

    price: int
    demand: int
    supply: int
    house_buys: int
    house_sells: int
    traded: int
    stranded: int


def ladder(quote: Quote, demand: Levels, supply: Levels, prices: range) -> Iterator[Rung]:
    """Supply and demand at each of a rising run of prices."""
    bids, offers = dict(demand), dict(supply)
    wanted = sum(quantity for price, quantity in demand if price >= prices.start)
    offered_below = sum(quantity for price, quantity in supply if price < prices.start)
    for price in prices:
        wanted_above = wanted - bids.get(price, 0)
        offered = offered_below + offers.get(price, 0)
        buys, sells = quote.buys(price), quote.sells(price)
        traded = min(wanted + buys, offered + sells)
        stranded = max(0, wanted_above - traded) + max(0, offered_below - traded)
        yield Rung(price, wanted, offered, buys, sells, traded, stranded)
        wanted, offered_below = wanted_above, offered


def find_trade(book: Book, quote: Quote, demand: Levels, supply: Levels) -> Trade | None:
    cheapest = min(quote.ask, supply[0][0]) if supply else quote.ask
    dearest = max(quote.bid, demand[-1][0]) if demand else quote.bid
    if cheapest > dearest:
        return None

    def rank(rung: Rung) -> tuple[int, int, int, int]:
        # The distance from fair value, scaled by the cards left to keep it whole.
        distance = abs(rung.price * quote.left - PAYOUT * quote.hits)
        return -rung.traded, rung.stranded, distance, rung.price

    best = min(ladder(quote, demand, supply, range(cheapest, dearest + 1)), key=rank)
    sold, bought = max(0, best.traded - best.supply), max(0, best.traded - best.demand)
    return Trade(book, best.price, best.traded, sold, bought, quote, demand, supply)


def share(available: int, orders: list[Order], window: int, seats: int) -> list[int]:
    """Split contracts among orders at one price by size, and the spare ones by largest remainder."""
    wanted = sum(order.quantity for order in orders)
    if available >= wanted:
        return [order.quantity for order in orders]
    shares = [available * order.quantity // wanted for order in orders]

    def claim(index: int) -> tuple[int, int]:
        order = orders[index]
        return -(available * order.quantity % wanted), (order.seat - window) % seats

    for index in sorted(range(len(orders)), key=claim)[: available - sum(shares)]:
        shares[index] += 1
    return shares


def clear(orders: Iterable[Order], turned: Cards, seats: int, *, with_house: bool = True) -> Clearing:
    """At a table the house always takes part. An exercise can leave it out, to put a player in its place."""
    window = len(turned) + 1
    queues: dict[tuple[Book, Side], dict[int, list[Order]]] = defaultdict(dict)
    for order in sorted(orders, key=lambda order: order.seat):
        queues[order.book, order.side].setdefault(order.price, []).append(order)
    trades: list[Trade] = []
    fills: list[Fill] = []
    for book, quote in quotes(turned).items():
        yes, no = queues.get((book, "yes"), {}), queues.get((book, "no"), {})
        if not (yes or no):
            continue
        # No price from 1 to 99 reaches a bid of 0 or an ask of 100.
        house = quote if with_house else replace(quote, bid=0, ask=PAYOUT)
        if trade := find_trade(book, house, _levels("yes", yes), _levels("no", no)):
            trades.append(trade)
        fills += _fill_side("yes", yes, trade, window, seats)
        fills += _fill_side("no", no, trade, window, seats)
    return Clearing(window, tuple(trades), tuple(fills))


def _levels(side: Side, queue: dict[int, list[Order]]) -> Levels:
    levels = [(side_price(side, price), sum(order.quantity for order in at)) for price, at in queue.items()]
    return tuple(sorted(levels))


def _fill_side(
    side: Side, queue: dict[int, list[Order]], trade: Trade | None, window: int, seats: int
) -> Iterator[Fill]:
    """Better prices fill first. Whatever is left after the players is the house's."""
    available, paid = (trade.quantity, side_price(side, trade.price)) if trade else (0, PAYOUT)
    for price, orders in sorted(queue.items(), reverse=True):
        shares = share(available, orders, window, seats) if price >= paid else [0] * len(orders)
        available -= sum(shares)
        for order, filled in zip(orders, shares, strict=True):
            yield Fill(order, filled, filled * paid)
