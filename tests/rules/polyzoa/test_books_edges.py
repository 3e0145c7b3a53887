from dataclasses import replace
from fractions import Fraction

from games.rules.books import analysis, play
from games.rules.books.orders import PlaceOrder
from games.rules.books.view import view
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.deck import only_wilds_left
from tests.rules.polyzoa.tables import all_but, refused, table_after

TEN_BLUE = PlaceOrder("blue", "yes", 24, 10)


def after_blue_wins(**table):
    """Seat 0 is 760 up on the first card."""
    return play.turn(play.lock(play.apply(play.start(table_after(**table)), 0, TEN_BLUE)), "blue-ox")


def test_a_book_that_is_sure_to_be_yes_is_closed():
    books = play.start(table_after(all_but("red-ox", "red-man")))
    with refused("book_closed"):
        play.apply(books, 0, PlaceOrder("red", "yes", 99, 1))


def test_the_seat_after_the_last_is_a_stranger():
    with refused("not_dealt_in"):
        play.apply(play.start(table_after(seats=2)), 2, TEN_BLUE)


def test_sixteen_books_are_exact_cards_open_or_closed():
    books = view(play.start(table_after(["red-ox"])), None).books
    assert [book.exact for book in books] == [False] * 9 + [True] * 16


def test_three_wilds_left_is_only_wilds():
    assert only_wilds_left(all_but("wild", "wild", "wild"))
    assert not only_wilds_left(all_but("wild", "red-ox"))


def test_closing_keeps_the_windows_that_settled():
    assert [clearing.window for clearing in play.close(after_blue_wins()).clearings] == [1]


def test_a_clearing_is_shown_with_its_own_card():
    second = play.turn(play.lock(play.end_review(after_blue_wins())), "wild")
    assert (view(second, None).clearing.card, view(second, None).free) == ("wild", 0)


def test_the_warning_counts_what_the_house_has_already_lost():
    # Ten more at 25 could win 750, on top of the 760.
    for limit, warned in ((1_510, False), (1_509, True)):
        books = play.end_review(after_blue_wins(limits=Limits(5_000, limit)))
        assert view(play.apply(books, 0, PlaceOrder("red", "yes", 25, 10)), 0).breaker_warning == warned


def test_skill_counts_in_its_own_window_and_luck_is_the_rest():
    books = play.apply(play.end_review(after_blue_wins()), 0, PlaceOrder("red", "yes", 25, 10))
    mine = analysis.breakdown(play.turn(play.lock(books), "wild"), 0)
    first, second = 10 * (Fraction(400, 19) - 24), 10 * (Fraction(400, 18) - 25)
    assert [(split.result, split.skill) for split in mine.running] == [
        (0, 0),
        (760, first),
        (510, first + second),
    ]
    assert mine.split.luck == 510 - first - second


def test_a_trip_gives_the_exposure_the_gains_and_the_smaller_chance():
    books = play.end_review(after_blue_wins(limits=Limits(800, 1_000)))
    books = play.apply(books, 0, PlaceOrder("red", "yes", 25, 20))
    trip = analysis.trip(play.turn(play.lock(books), "red-ox"))
    assert (trip.breakers, trip.exposure, trip.gains) == (("card", "table"), 1_500, (2_260, 0))
    assert (trip.card_chance, trip.chance) == (Fraction(4, 18), Fraction(4, 19) * Fraction(4, 18))


def test_a_seat_sees_only_its_own_entropy_until_the_start():
    table = table_after()
    table = replace(table, proof=replace(table.proof, entropy=("a" * 32, "b" * 32)))
    assert view(play.start(replace(table, phase="waiting")), 1).proof.entropy == ("", "b" * 32)
    assert view(play.start(table), 1).proof.entropy == ("a" * 32, "b" * 32)
