import random
from dataclasses import replace
from fractions import Fraction

import pytest

from games.offline.built_in import TICKETS
from games.rules.polyzoa.breakers import TICKETS_LIMITS, Limits
from games.rules.polyzoa.table import with_secret
from games.rules.records import Discrepancy
from games.rules.tickets import analysis, play, record
from games.rules.tickets.board import post_board, price
from games.rules.tickets.breakdown import Odds, breakdown, explain
from games.rules.tickets.ticket import BuyTicket, CashOut
from games.rules.tickets.view import view
from tests.rules.polyzoa.tables import FACES, SECRET, example, refused, table_after
from tests.support.offline import record_of
from tests.support.records import verified

# On a full deck YES pays 150 on each, with chances of 8/19 and 409/969.
BLUE_OR_RED, WILD_IN_3 = (("blue", "red"), 1, 1), (("wild",), 1, 3)


def asking(tickets, *forms):
    return replace(tickets, board=tuple(price(form, tickets.table.cards) for form in forms))


def first_window(*forms, limits=TICKETS_LIMITS, stack=10_000):
    return asking(play.start(table_after(limits=limits, sage=1, stack=stack)), *forms)


def riding(**table):
    """Window 2, with seat 0's 500 on a Wild still riding. It would cash out for 372."""
    bought = play.apply(first_window(WILD_IN_3, **table), 0, BuyTicket(0, "yes", 500))
    return asking(play.end_review(play.turn(play.lock(bought), "green-ox")), BLUE_OR_RED)


def test_a_board_has_at_most_one_line_of_300_or_more_and_may_have_one_sided_questions():
    rng = random.Random(0)
    boards = [post_board(f"table-{n}", tuple(rng.sample(FACES, n % 18))) for n in range(200)]
    longest = [[max(question.yes or 0, question.no or 0) for question in board] for board in boards]
    assert {sum(line >= 300 for line in lines) for lines in longest} == {0, 1}
    assert any(None in (question.yes, question.no) for board in boards for question in board)


def test_a_cash_out_frees_exactly_what_it_returned():
    short, enough = (play.apply(riding(stack=stack), 0, CashOut(1, 0)) for stack in (627, 628))
    assert view(play.apply(enough, 0, BuyTicket(0, "yes", 500)), 0).free == 0
    with refused("over_stack"):
        play.apply(short, 0, BuyTicket(0, "yes", 500))


@pytest.mark.parametrize(("limit", "void"), [(372, False), (371, True)])
def test_a_cash_out_counts_toward_the_next_cards_warning_and_check(limit, void):
    # The cash-out loses 128, and the new ticket wins 500.
    tickets = play.apply(riding(limits=Limits(limit, 30_000)), 0, CashOut(1, 0))
    tickets = play.apply(tickets, 0, BuyTicket(0, "yes", 500))
    assert view(tickets, 0).breaker_warning == void
    assert (play.turn(play.lock(tickets), "red-ox").table.phase == "void") == void


def test_the_standard_breaker_is_30_000_over_the_table():
    for stack, phase in ((39_250, "review"), (39_251, "void")):
        table = table_after(["wild"], limits=TICKETS_LIMITS, sage=1)
        tickets = play.start(replace(table, history=((10_000, 10_000), (stack, 10_000))))
        tickets = replace(tickets, board=(price(BLUE_OR_RED, ()),))
        locked = play.lock(play.apply(tickets, 0, BuyTicket(0, "yes", 500)))
        assert play.turn(locked, "red-ox").table.phase == phase


def test_a_trip_follows_a_riding_ticket_to_the_card_that_won_it():
    trip = analysis.trip(play.turn(play.lock(riding(limits=Limits(700, 30_000))), "wild"))
    assert (trip.window, trip.card_loss, trip.card_chance) == (2, 750, Fraction(3, 18))


@pytest.mark.parametrize(("points", "grade"), [(201, "good"), (200, "fair"), (-200, "fair"), (-201, "bad")])
def test_a_ticket_within_two_percent_of_break_even_is_fair(points, grade):
    assert Odds(Fraction(1, 2), 100, Fraction(points, 10_000), "").grade == grade


def test_skill_is_edge_times_stake_and_a_miss_is_a_positive_edge_not_taken():
    tickets = play.apply(first_window(BLUE_OR_RED, (("lion", "ox"), 1, 1)), 0, BuyTicket(0, "yes", 500))
    closed = play.close(play.turn(play.lock(tickets), "wild"))
    mine = breakdown(replace(closed, table=with_secret(closed.table, SECRET)), 0)
    assert mine.split.skill == mine.tickets[0].expected == 500 * Fraction(1, 19)
    missed = [(miss.question.any_of[0], miss.side, miss.sage_took) for miss in mine.misses]
    assert missed == [("lion", "yes", False), ("lion", "no", False)]


def test_the_better_side_of_a_question_is_a_miss_for_whoever_held_the_worse():
    tickets = play.apply(first_window(BLUE_OR_RED), 0, BuyTicket(0, "no", 500))
    closed = play.close(play.turn(play.lock(tickets), "wild"))
    mine = breakdown(replace(closed, table=with_secret(closed.table, SECRET)), 0)
    assert 0 < mine.tickets[0].odds.edge < mine.misses[0].odds.edge
    assert [miss.side for miss in mine.misses] == ["yes"]


@pytest.mark.parametrize("players", [1, 4])
def test_a_record_of_one_to_four_players_and_sage_verifies(players):
    played = record_of(TICKETS, [lambda seen: []] * players, 0)
    assert verified(played).table.seats == players + 1


@pytest.mark.parametrize("seats", [1, 6])
def test_a_record_of_any_other_size_does_not(seats):
    with pytest.raises(Discrepancy, match="2 to 5 seats"):
        list(record.check({**example("tickets-01"), "seats": ["a"] * seats}))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"any_of": []}, "list of books"),
        ({"any_of": ["purple"]}, "list of books"),
        ({"any_of": ["wild"], "at_least": 4, "within": 4}, "is certain"),
    ],
)
def test_a_recorded_question_must_be_a_real_one(change, words):
    recorded = example("tickets-01")
    recorded["windows"][0]["board"][0].update(change)
    with pytest.raises(Discrepancy, match=words):
        list(record.check(recorded))


def test_an_edge_that_whole_percentages_would_hide_is_shown_with_a_decimal():
    odds = explain(price((("blue",), 1, 4), ("red-ox",)), "yes", ("red-ox",))
    assert odds.count.endswith("67.3%. The line paid as if 66.7%.")
