"""Every kind of puzzle, at every level."""

import json
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from django.template import Engine
from django.template.loader import render_to_string

from games.bots.valuation import believe
from games.polyzoa.training import cash_outs, clears, lines, worth
from games.rules.books.orders import Order
from games.rules.refusal import Refusal
from games.rules.tickets.board import price
from games.training import catalogue
from games.training.answers import Choices, Number

KINDS = catalogue.kinds()
NINE_GONE = (
    *("blue-lion", "green-lion", "green-man", "red-ox", "red-man"),
    *("yellow-ox", "yellow-man", "wild", "wild"),
)


def answers_to(field):
    if isinstance(field, Choices):
        return range(len(field.choices))
    return [field.low + (field.high - field.low) * step // 10 for step in range(11)]


@pytest.mark.parametrize("key", KINDS)
def test_each_puzzle_survives_storage_and_has_right_and_wrong_answers(key, monkeypatch):
    monkeypatch.setattr(Engine.get_default(), "string_if_invalid", "UNDEFINED %s")
    kind, rng = KINDS[key], Random(1)
    for level in [*range(len(kind.levels))] * 2:
        made = kind.make(rng, level)
        puzzle = kind.load(json.loads(json.dumps(kind.dump(made))))
        assert puzzle == made
        question = kind.ask(puzzle)
        verdicts = [kind.judge(puzzle, answer) for answer in answers_to(question.answer)]
        best = question.answer.read(f"{verdicts[0].best:g}")
        assert kind.judge(puzzle, best).correct
        wrong = [verdict for verdict in verdicts if not verdict.correct]
        assert len(wrong) >= len(verdicts) / 2
        assert all(verdict.cost and verdict.why for verdict in wrong)
        picture = render_to_string(f"{kind.template}#picture", {"picture": wrong[0].picture})
        assert "<svg" in picture and "UNDEFINED" not in picture


@pytest.mark.parametrize("key", KINDS)
def test_neither_one_place_nor_the_sliders_start_is_usually_right(key):
    kind, rng = KINDS[key], Random(2)
    puzzles = [kind.make(rng, 1) for _ in range(24)]
    fields = [kind.ask(puzzle).answer for puzzle in puzzles]
    if isinstance(fields[0], Choices):
        places = [kind.judge(puzzle, 0).best for puzzle in puzzles]
        assert max(map(places.count, places)) <= 17
    elif fields[0].start is not None:
        assert not any(
            kind.judge(each, field.start).correct for each, field in zip(puzzles, fields, strict=True)
        )


def test_a_books_worth_is_its_hits_over_the_cards_left():
    kind, puzzle = worth.BookWorth(), worth.Puzzle(NINE_GONE, "blue", "yes", tolerance=2, shows_deck=False)
    assert [answer for answer in range(101) if kind.judge(puzzle, answer).correct] == [28, 29, 30, 31, 32]
    assert kind.judge(puzzle, 40).cost == "Buying 10 at 40 loses 100 tokens on average."
    assert kind.judge(replace(puzzle, side="no"), 70).correct


def test_a_line_about_as_good_as_the_best_is_accepted():
    turned = ("blue-lion", "green-lion", "red-ox", "wild", "wild")
    board = tuple(price(((book,), 1, 1), turned) for book in ("man", "eagle"))
    puzzle, kind = lines.Puzzle(turned, board), lines.BestLine()
    # Four men and four eagles are left in 14 cards, and NO on either wins 50.
    assert puzzle.edges == [Fraction(-1, 7), Fraction(1, 14), Fraction(-1, 7), Fraction(1, 14), 0]
    assert [kind.judge(puzzle, choice).correct for choice in range(5)] == [False, True, False, True, False]
    assert kind.judge(puzzle, 4).cost == "Yours gives up 36 tokens on a stake of 500."


def test_sometimes_no_line_is_worth_buying():
    rng = Random(3)
    assert 2 <= sum(max(lines.BestLine().make(rng, 1).edges) == 0 for _ in range(40)) <= 20


def test_cashing_out_is_right_only_above_the_tickets_worth():
    kind = cash_outs.CashOutOrRide()
    puzzle = kind.make(Random(4), 2)
    value = puzzle.ticket.value(puzzle.turned)
    assert kind.judge(replace(puzzle, offer=int(value) + 1), cash_outs.CASH_OUT).correct
    house = replace(puzzle, offer=puzzle.ticket.cash_out_amount(puzzle.turned))
    assert kind.judge(house, cash_outs.RIDE).correct


def test_the_rules_own_example_clears_at_the_houses_ask():
    puzzle = clears.Puzzle((), "blue", (Order(0, "blue", "yes", 30, 10),), prices=(19, 21, 24, 30))
    assert clears.WhereItClears().judge(puzzle, 3).answer == "It clears at 24."


def test_a_lots_worth_is_the_coachs_estimate():
    kind = KINDS["auction-worth"]
    puzzle = kind.make(Random(5), 2)
    assert kind.judge(puzzle, puzzle.table.low / 100).best == round(believe(puzzle.table).mean() / 100)


@pytest.mark.parametrize("typed", ["21.5", " 21.50 ", "$21.5", "21.5%", "21.5¢", "２１.５"])
def test_a_number_is_read_as_people_type_it(typed):
    assert Number("The price", 0, 100).read(typed) == 21.5


@pytest.mark.parametrize(
    "typed", ["", "abc", "-1", "101", "nan", "inf", "1e999999", "2 1", "1\x00", "1" * 5000]
)
def test_a_bad_number_says_what_is_wanted(typed):
    with pytest.raises(Refusal, match=r"The price must be a number from 0 to 100\."):
        Number("The price", 0, 100).read(typed)


def test_a_decimal_comma_is_read_and_any_other_is_not_guessed_at():
    assert Number("The price", 0, 100).read("21,5") == 21.5
    with pytest.raises(Refusal, match="comma"):
        Number("The price", 0, 2000).read("1,250")
