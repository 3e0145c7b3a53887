import random
from dataclasses import replace
from fractions import Fraction
from operator import itemgetter

import pytest
from pydantic import TypeAdapter

from games.bots.books import STRATEGIES, chaser, taker
from games.offline.built_in import BOOKS
from games.rules.books import analysis, play
from games.rules.books.orders import CancelOrder, Order, PlaceOrder
from games.rules.books.view import BooksView, view
from games.rules.polyzoa.deck import HITS
from tests.rules.polyzoa.tables import all_but, example, example_names, refused, table_after
from tests.support.offline import play_game
from tests.support.records import verified


def with_orders(*orders, table=None):
    books = play.start(table or table_after())
    for seat, *order in orders:
        books = play.apply(books, seat, PlaceOrder(*order))
    return books


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (("blue", "yes", 0, 1), "bad_price"),
        (("blue", "yes", 100, 1), "bad_price"),
        (("blue", "yes", 20, 0), "bad_quantity"),
        (("blue", "yes", 20, 10**30), "over_stack"),
        (("blue", "yes", 1, 9_301), "over_stack"),
        (("purple", "yes", 20, 1), "unknown_book"),
        (("blue", "maybe", 20, 1), "bad_side"),
        (("red-ox", "no", 99, 1), "book_closed"),
        (("blue", "yes", 30, 1), "self_cross"),
    ],
)
def test_bad_orders_are_refused(order, code):
    books = with_orders((0, "blue", "no", 70, 10), table=table_after(["red-ox"]))
    with refused(code):
        play.apply(books, 0, PlaceOrder(*order))


def test_late_orders_and_strangers_are_refused():
    with refused("not_open"):
        play.apply(play.lock(with_orders()), 0, PlaceOrder("blue", "yes", 24, 1))
    with refused("not_dealt_in"):
        play.apply(with_orders(), -1, PlaceOrder("blue", "yes", 24, 1))


def test_an_amendment_may_reuse_its_own_reservation_and_repeats_are_harmless():
    books = with_orders((0, "blue", "yes", 50, 200), (0, "blue", "yes", 25, 400), (0, "blue", "yes", 25, 400))
    seen = view(books, 0)
    assert (seen.my_orders, seen.reserved, seen.free) == ((Order(0, "blue", "yes", 25, 400),), 10_000, 0)
    for _ in range(2):
        books = play.apply(books, 0, CancelOrder("blue", "yes"))
    assert books == with_orders()


def test_the_view_lists_the_houses_prices_and_depth():
    blue = view(with_orders(), None).books[0]
    assert (blue.label, blue.yes, blue.no) == ("Blue", 24, 81)
    assert [blue.house_depth("yes", price) for price in (23, 24, 30, 36, 99)] == [0, 20, 26, 32, 32]
    assert [blue.house_depth("no", price) for price in (80, 81, 99)] == [0, 20, 32]
    late = view(with_orders(table=table_after(all_but("red-ox", "red-man"))), None)
    assert [book.book for book in late.books if book.open] == ["man", "ox", "red-man", "red-ox"]


def test_orders_are_sealed_and_a_book_that_did_not_trade_stays_so():
    quiet, busy = with_orders(), with_orders((1, "blue", "yes", 20, 5))
    for seat in (0, None):
        assert view(busy, seat) == view(quiet, seat)
        assert view(play.lock(busy), seat) == view(play.lock(quiet), seat)


def test_two_players_cross_inside_the_spread():
    locked = play.lock(with_orders((0, "blue", "yes", 22, 10), (1, "blue", "no", 80, 6)))
    before = view(locked, 0)
    (fill,) = before.clearing.my_fills
    assert (fill.filled, fill.paid, fill.released, fill.gain, before.reserved) == (6, 22, 88, None, 132)
    after = view(play.turn(locked, "blue-ox"), 0)
    assert (after.stacks, after.reserved, after.clearing.my_fills[0].gain) == ((10_468, 9_532), 0, 468)
    adapter = TypeAdapter(BooksView)
    assert adapter.validate_json(adapter.dump_json(after), strict=True) == after


def test_the_warning_comes_when_one_card_could_win_my_orders_more_than_the_limit():
    recorded = example("books-exactly-at-the-breaker")
    terms = itemgetter("seat", "book", "side", "price", "quantity")
    table = table_after(seats=len(recorded["seats"]))
    at_the_limit = with_orders(*map(terms, recorded["windows"][0]["orders"]), table=table)
    assert not view(at_the_limit, 0).breaker_warning
    assert view(play.apply(at_the_limit, 0, PlaceOrder("red", "no", 81, 1)), 0).breaker_warning


def test_closing_after_the_lock_drops_that_window():
    closed = play.close(play.lock(with_orders((0, "blue", "yes", 24, 10))))
    assert (closed.clearings, closed.table.stacks) == ((), (10_000, 10_000))


def test_a_player_who_is_told_the_next_card_trips_the_breaker():
    deck = BOOKS.rules.deal(1, random.Random(1)).deck

    def peeker(seen):
        sure = [book for book in seen.books if book.open and deck[len(seen.cards)] in HITS[book.book]]
        return [PlaceOrder(book.book, "yes", book.yes, 10) for book in sure]

    played = play_game(BOOKS, [peeker], 1)
    assert (played.is_void, played.winners, played.faults) == (True, (), [])
    trip = analysis.trip(verified(played.record(["peeker"])))
    assert (trip.breakers, trip.table_loss) == (("table",), played.scores[0])
    assert trip.chance < Fraction(1, 10_000)


def test_one_lucky_card_is_not_suspicious():
    trip = analysis.trip(verified(example("books-04")))
    assert (trip.window, trip.card_loss, trip.chance) == (4, 5_352, Fraction(1, 16))


def test_a_fill_shared_between_the_house_and_a_player_is_split_between_them():
    books = play.turn(play.lock(with_orders((0, "blue", "yes", 24, 10), (1, "blue", "no", 76, 4))), "wild")
    overpaid = 24 - Fraction(400, 19)
    mine = analysis.breakdown(books, 0)
    assert (mine.spread_paid, mine.won_from_players) == (6 * overpaid, -4 * overpaid)
    assert (mine.split.result, mine.split.skill) == (-240, -10 * overpaid)


@pytest.mark.parametrize("name", example_names("books"))
def test_skill_adds_up_across_the_table(name):
    books = verified(example(name))
    everyone = [analysis.breakdown(books, seat) for seat in range(books.table.seats)]
    house = analysis.house_result(books)
    assert sum(one.won_from_players for one in everyone) == 0
    assert sum(one.spread_paid for one in everyone) == house.expected
    assert sum(fill.gain for one in everyone for fill in one.fills) == -house.actual


@pytest.mark.parametrize("seed", range(4))
def test_the_bots_play_legally_and_their_records_verify(seed):
    strategies = [*STRATEGIES.values()] * 2
    played = play_game(BOOKS, strategies, seed)
    assert played.faults == []
    assert tuple(stack - 10_000 for stack in verified(played.record("abcdef")).table.stacks) == played.scores


def test_a_faulty_strategy_passes_and_the_deal_is_unchanged():
    def illegal(seen):
        return [PlaceOrder("blue", "yes", 2.5, 1)]

    faulty, sound = (play_game(BOOKS, [one], 3) for one in (illegal, taker))
    assert (faulty.scores, len(faulty.faults)) == ((0,), 18)
    assert faulty.record("a")["proof"] == sound.record("a")["proof"]


def test_the_chaser_sits_on_a_lead_and_chases_short_of_the_breaker():
    table = table_after(all_but("red-ox", "blue-man", "green-lion", "wild"))
    books = play.start(replace(table, history=(*table.history[:-1], (9_000, 19_000))))
    assert chaser(view(books, 1)) == []
    for command in chaser(view(books, 0)):
        books = play.apply(books, 0, command)
    assert books.orders[0]
    assert not view(books, 0).breaker_warning
