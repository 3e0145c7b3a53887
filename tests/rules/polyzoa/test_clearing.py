import random
from fractions import Fraction

import pytest

from games.rules.books.clearing import clear
from games.rules.books.house import quotes
from games.rules.books.orders import Order, side_price
from games.rules.polyzoa.deck import HITS, possible_cards
from tests.rules.polyzoa.tables import FACES

SEATS = 8


def market(rng):
    """Some cards turned, and legal orders on one open book, most of them near its fair value."""
    turned = tuple(rng.sample(FACES, rng.randint(0, 15)))
    book, quote = rng.choice(list(quotes(turned).items()))
    orders = []
    for seat in range(rng.randint(1, SEATS)):
        spreads = rng.choices((3, 18, 99), k=rng.randint(1, 2))
        prices = sorted({min(99, max(1, int(quote.fair) + rng.randint(-off, off))) for off in spreads})
        sides = ("yes", "no") if len(prices) == 2 else (rng.choice(("yes", "no")),)
        for side, price in zip(sides, prices, strict=True):
            quantity = rng.randint(1, rng.choice((8, 60)))
            orders.append(Order(seat, book, side, side_price(side, price), quantity))
    return turned, quote, orders


def markets(count):
    return (market(random.Random(seed)) for seed in range(count))


def by_the_letter(quote, orders):
    """The price and the contracts traded, trying all 99 prices exactly as the rule is worded."""
    ranked = []
    for price in range(1, 100):
        reach = abs(price - quote.fair) <= 15
        house = {
            "yes": 20 + quote.bid - price if reach and price <= quote.bid else 0,
            "no": 20 + price - quote.ask if reach and price >= quote.ask else 0,
        }

        def total(side, better_by, price=price):
            limit = side_price(side, price) + better_by
            return sum(order.quantity for order in orders if order.side == side and order.price >= limit)

        traded = min(total(side, 0) + house[side] for side in house)
        unfilled = sum(max(0, total(side, 1) - traded) for side in house)
        ranked.append((-traded, unfilled, abs(price - quote.fair), price))
    traded, _, _, price = min(ranked)
    return [(price, -traded)] if traded else []


def test_a_lone_order_above_the_ask_clears_at_the_ask():
    blue = quotes(())["blue"]
    assert (blue.fair, blue.bid, blue.ask) == (Fraction(400, 19), 19, 24)
    clearing = clear([Order(0, "blue", "yes", 30, 10)], (), 1)
    assert [(trade.price, trade.house_sold) for trade in clearing.trades] == [(24, 10)]
    assert [(fill.filled, fill.cost, fill.released) for fill in clearing.fills] == [(10, 240, 60)]


@pytest.mark.parametrize(("turned", "filled"), [((), [6, 7, 7]), (("wild",), [7, 6, 7])])
def test_spare_contracts_go_round_the_table_with_the_window(turned, filled):
    orders = [Order(seat, "blue", "yes", quotes(turned)["blue"].ask, 10) for seat in range(3)]
    assert [fill.filled for fill in clear(orders, turned, 3).fills] == filled


def test_the_price_follows_the_rule_whatever_the_arrival_order():
    for turned, quote, orders in markets(150):
        clearing = clear(orders, turned, SEATS)
        assert [(trade.price, trade.quantity) for trade in clearing.trades] == by_the_letter(quote, orders)
        assert clear(random.Random(0).sample(orders, len(orders)), turned, SEATS) == clearing


def test_nobody_overpays_and_tokens_are_conserved():
    for turned, _, orders in markets(1000):
        clearing = clear(orders, turned, SEATS)
        assert {fill.order for fill in clearing.fills} == set(orders)
        for fill in clearing.fills:
            assert 0 <= fill.filled <= fill.order.quantity
            assert fill.cost <= fill.filled * fill.order.price
        for card in set(possible_cards(turned)):
            house = sum(
                (trade.house_sold - trade.house_bought) * (trade.price - 100 * (card in HITS[trade.book]))
                for trade in clearing.trades
            )
            assert house + sum(fill.gain(card) for fill in clearing.fills) == 0


def test_who_fills():
    for turned, quote, orders in markets(1000):
        clearing = clear(orders, turned, SEATS)
        house_price = {"yes": quote.ask, "no": 100 - quote.bid}
        for fill in clearing.fills:
            order = fill.order
            whole = fill.filled == order.quantity
            side_total = sum(other.quantity for other in orders if other.side == order.side)
            if order.price >= house_price[order.side] and side_total <= 20:
                assert whole
            for trade in clearing.trades:
                paid = side_price(order.side, trade.price)
                if order.price < paid:
                    assert fill.filled == 0
                if order.price > paid and trade.price not in (quote.lowest, quote.highest):
                    assert whole
                if order.price < house_price[order.side] and fill.filled:
                    assert (trade.house_sold if order.side == "yes" else trade.house_bought) == 0
        for trade in clearing.trades:
            assert trade.house_sold <= quote.sells(trade.price)
            assert trade.house_bought <= quote.buys(trade.price)
