from statistics import fmean

import pytest

from games.bots import books, tickets
from games.coach import books_grader, tickets_grader
from games.coach.grades import accuracy
from games.offline.built_in import BOOKS, TICKETS
from games.rules.books import play as books_rules
from games.rules.books import record as books_record
from games.rules.books.orders import PlaceOrder
from games.rules.tickets import play as tickets_rules
from games.rules.tickets import record as tickets_record
from games.rules.tickets.board import price
from games.rules.tickets.breakdown import breakdown
from tests.rules.polyzoa.tables import example, example_names, table_after
from tests.support.offline import record_of

# After these, "Is the next card blue?" has 4 hits in 17. At a line of 300, YES has an edge of −1/17.
TWO_REDS = ("red-lion", "red-man")
# After these it has 4 in 15, and the same line gives YES an edge of 1/15.
FOUR_REDS = (*TWO_REDS, "red-ox", "red-eagle")


def judge(turned, choice, **options):
    return tickets_grader.judge_question(price((("blue",), 1, 1), turned), 0, turned, choice, **options)


@pytest.mark.parametrize(
    ("turned", "choice", "cost", "grade", "habit"),
    [
        (FOUR_REDS, ("yes", 500), 0, "best", ""),
        (FOUR_REDS, ("yes", 250), 17, "inaccuracy", "small_stake"),
        (FOUR_REDS, None, 33, "mistake", "passed_edge"),
        (FOUR_REDS, ("no", 500), 75, "blunder", "bad_line"),
        (TWO_REDS, None, 0, "best", ""),
        (TWO_REDS, ("yes", 100), 6, "good", "bad_line"),
    ],
)
def test_a_question_is_graded_on_its_exact_odds(turned, choice, cost, grade, habit):
    decision = judge(turned, choice)
    assert (decision.cost, decision.grade, decision.habit) == (cost, grade, habit)


def test_a_pass_is_told_what_it_missed_but_not_blamed_for_a_stake_it_could_not_afford():
    assert judge(FOUR_REDS, None).sentence == (
        "You passed. Buying YES for 500 gains 33 on average. "
        "For YES: 4 of the 15 cards left were blue: 27%. The line paid as if 25%."
    )
    assert [judge(FOUR_REDS, None, budget=budget).cost for budget in (99, 100, 499)] == [0, 7, 17]


@pytest.mark.parametrize("name", example_names("tickets"))
def test_every_question_and_cash_out_gets_a_grade(name):
    table = tickets_record.restore(example(name))
    decisions = tickets_grader.grade_table(table, 0)
    assert sum(each.kind == "ticket" for each in decisions) == sum(len(each.board) for each in table.rounds)
    assert [each.cost for each in decisions if each.kind == "cash_out"] == [
        round(each.value - each.amount) for each in breakdown(table, 0).cash_outs
    ]


def test_the_card_that_comes_changes_no_tickets_grade():
    state = tickets_rules.start(table_after(seats=1))
    for command in tickets.sage(TICKETS.rules.view(state, 0)):
        state = tickets_rules.apply(state, 0, command)
    locked = tickets_rules.lock(state)
    first, second = (
        tickets_grader.grade_table(tickets_rules.turn(locked, card), 0) for card in ("blue-ox", "wild")
    )
    assert first == second != ()


def test_sage_is_more_accurate_than_chance():
    table = tickets_record.restore(record_of(TICKETS, [tickets.at_random], 1))
    chance, sage = (accuracy(tickets_grader.grade_table(table, seat)) for seat in (0, 1))
    assert chance < 60 < 80 < sage


def window(*orders, card="wild"):
    """One window on a full deck, where Blue is worth 21.05 and the house bids 19 and asks 24."""
    state = books_rules.start(table_after(seats=3))
    for seat, *terms in orders:
        state = books_rules.apply(state, seat, PlaceOrder("blue", *terms))
    state = books_rules.turn(books_rules.lock(state), card)
    return [books_grader.grade_table(state, seat) for seat in range(3)]


def test_a_taker_pays_the_spread_and_a_bystander_passes_over_a_good_trade():
    [taker], [bystander], _ = window((0, "yes", 24, 10))
    assert (taker.cost, taker.habit) == (29, "paid_spread")
    assert taker.sentence == "You bought 10 YES at 24, worth 21.1 each. That loses 29 on average."
    assert (bystander.cost, bystander.grade, bystander.habit) == (19, "inaccuracy", "passed_trade")
    assert "would have bought 10 NO at 77, worth 78.9 each" in bystander.sentence


def test_the_seat_that_quoted_inside_the_house_is_graded_best_whatever_card_comes():
    orders = (0, "yes", 24, 10), (1, "no", 77, 10)
    assert [(each.cost, each.grade) for each in window(*orders)[1]] == [(0, "best")]
    assert window(*orders) == window(*orders, card="blue-ox")


def test_walking_up_the_houses_depth_is_overpaying():
    [[decision], *_] = window((0, "yes", 34, 30))
    assert (decision.grade, decision.habit) == ("blunder", "overpaid")


def test_a_player_alone_is_not_told_to_wait_for_a_rival():
    alone = books_rules.apply(books_rules.start(table_after(seats=1)), 0, PlaceOrder("blue", "yes", 24, 10))
    [decision] = books_grader.grade_table(books_rules.turn(books_rules.lock(alone), "wild"), 0)
    advice = books_grader.HABITS[decision.habit].advice
    assert "Alone at a table" in advice and "wait" not in advice


def test_a_window_with_no_trade_to_be_had_has_nothing_to_grade():
    assert window((0, "yes", 5, 10)) == [(), (), ()]


def test_a_maker_is_more_accurate_than_a_taker():
    tables = [books_record.restore(record_of(BOOKS, [books.taker, books.maker], seed)) for seed in range(3)]
    taker, maker = (
        fmean(accuracy(books_grader.grade_table(each, seat)) for each in tables) for seat in (0, 1)
    )
    assert taker < maker
