import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from games.bots.tickets import at_random, sage
from games.offline.built_in import TICKETS
from games.rules.polyzoa.breakers import TICKETS_LIMITS, Limits
from games.rules.polyzoa.deck import HITS, only_wilds_left
from games.rules.tickets import analysis, odds, play, record
from games.rules.tickets.board import is_long_shot, opening_chance, post_board, price
from games.rules.tickets.breakdown import breakdown, explain
from games.rules.tickets.ticket import STAKES, BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import TicketsView, view
from games.rules.tickets.wording import ask
from tests.rules.polyzoa.tables import FACES, all_but, example, example_names, refused, seeded, table_after
from tests.support.offline import play_game
from tests.support.records import verified

OX, BLUE_OR_RED, WILD_IN_3 = (("ox",), 1, 1), (("blue", "red"), 1, 1), (("wild",), 1, 3)


def asking(*forms, cards=(), limits=TICKETS_LIMITS, stack=10_000):
    tickets = play.start(table_after(cards, seats=3, limits=limits, sage=2, stack=stack))
    return replace(tickets, board=tuple(price(form, tuple(cards)) for form in forms))


def riding():
    """Seat 0 has 500 on a Wild in the next 3, and the first of them has missed."""
    return play.turn(play.lock(play.apply(asking(WILD_IN_3), 0, BuyTicket(0, "yes", 500))), "red-ox")


def answers(question, left):
    """The question's answer for every order in which the cards left could come."""
    return tuple(
        sum(any(card in HITS[book] for book in question.any_of) for card in order[: question.within])
        >= question.at_least
        for order in permutations(left)
    )


@pytest.mark.parametrize("seed", range(20))
def test_odds_agree_with_enumeration_and_no_two_questions_have_the_same_effect(seed):
    left = random.Random(seed).sample(FACES, 2 + seed % 5)
    turned = all_but(*left)
    board = post_board(f"table-{seed}", turned)
    for question in board:
        yes = answers(question, left)
        assert opening_chance(question, "yes", turned) == Fraction(sum(yes), len(yes))
        assert opening_chance(question, "no", turned) == 1 - Fraction(sum(yes), len(yes))
    for one, other in combinations([answers(question, left) for question in board], 2):
        assert one not in (other, tuple(not answer for answer in other))


@pytest.mark.parametrize(
    ("chance", "line"),
    [
        (Fraction(1, 4), 300),
        (Fraction(4, 9), 100),  # midway between 100 and 150
        (Fraction(4, 19), None),
        (Fraction(17, 80), 300),  # an edge of exactly −15%
        (Fraction(1, 19), None),
        (Fraction(18, 19), 10),
    ],
)
def test_lines(chance, line):
    assert odds.line(chance) == line


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ((("blue",), 1, 1), "Is the next card blue?"),
        ((("lion", "ox"), 1, 1), "Is the next card a lion or an ox?"),
        (WILD_IN_3, "A Wild in the next 3?"),
        ((("red",), 2, 4), "At least two reds in the next 4?"),
        ((("man", "ox"), 2, 2), "Are the next 2 both men or oxen?"),
    ],
)
def test_questions_in_plain_english(form, text):
    assert ask(*form) == text


@seeded
@given(st.permutations(FACES))
def test_every_board_keeps_the_rules(deck):
    board = ()
    for count in range(18):
        turned, previous = tuple(deck[:count]), board
        board = post_board("table", turned, previous)
        assert bool(board) != only_wilds_left(turned)
        assert len(board) <= 4
        assert sum(map(is_long_shot, board)) <= 1
        for question in board:
            assert 0 < opening_chance(question, "yes", turned) < 1
            assert count + question.within <= 18
            assert question.yes or question.no
        if count < 10:
            assert [question.within == 1 for question in board] == [True, True, False, False]
            assert not {question.text for question in board} & {question.text for question in previous}


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (BuyTicket(1, "yes", 300), "bad_stake"),
        (BuyTicket(0, "yes", 100), "no_line"),
        (BuyTicket(0, "maybe", 100), "bad_side"),
        (BuyTicket(2, "yes", 250), "over_stack"),
        (BuyTicket(3, "yes", 100), "unknown_question"),
        (CancelTicket(-1), "unknown_question"),
        (CashOut(1, 1), "too_early"),
        (CashOut(1, 2), "not_riding"),
    ],
)
def test_bad_commands_are_refused(command, code):
    tickets = play.apply(asking(OX, BLUE_OR_RED, WILD_IN_3, stack=700), 0, BuyTicket(1, "yes", 500))
    with refused(code):
        play.apply(tickets, 0, command)


def test_a_double_tap_is_harmless_and_a_stake_can_be_changed_or_cancelled():
    empty = asking(BLUE_OR_RED, stack=500)
    bought = play.apply(empty, 0, BuyTicket(0, "yes", 500))
    assert play.apply(bought, 0, BuyTicket(0, "yes", 500)) == bought
    changed = view(play.apply(bought, 0, BuyTicket(0, "yes", 250)), 0)
    assert ([(ticket.stake, ticket.win) for ticket in changed.my_tickets], changed.free) == (
        [(250, 375)],
        250,
    )
    assert play.apply(bought, 0, CancelTicket(0)) == empty


def test_a_ticket_settles_the_moment_it_is_certain():
    tickets = asking((("red",), 2, 2), cards=all_but("red-ox", "red-man", "red-lion", "wild"))
    locked = play.lock(play.apply(tickets, 0, BuyTicket(0, "no", 100)))
    (decided,) = view(play.turn(locked, "wild"), 0).settled
    assert (decided.status, decided.gain, decided.to_come) == ("won", 100, 1)
    (rides,) = view(play.turn(locked, "red-ox"), 0).riding
    assert (rides.status, rides.seen, rides.hits, rides.to_come) == ("open", ("red-ox",), 1, 1)


def test_a_cash_out_pays_once_and_not_between_the_lock_and_its_card():
    tickets = riding()
    # 500 at 150 returns 1,250, and 48 of the 153 pairs left hold a Wild.
    assert view(tickets, 0).my_riding[0].cash_out == 1250 * 48 * 95 // (153 * 100) == 372
    cashed = play.apply(tickets, 0, CashOut(1, 0))
    assert play.apply(cashed, 0, CashOut(1, 0)) == cashed
    assert (view(cashed, 0).stacks[0], view(cashed, 0).free) == (9_872, 9_872)
    assert play.turn(play.lock(play.end_review(cashed)), "wild").table.stacks[0] == 9_872
    locked = play.lock(play.end_review(tickets))
    assert view(locked, 0).my_riding[0].cash_out is None
    with refused("not_open"):
        play.apply(locked, 0, CashOut(1, 0))


@seeded
@given(st.permutations(FACES), st.integers(12, 15), st.sampled_from(STAKES), st.randoms())
def test_a_cash_out_never_returns_more_than_95_percent_of_exact_value(deck, count, stake, rng):
    tickets = play.start(table_after(deck[:count], limits=TICKETS_LIMITS, sage=1))
    for index, question in enumerate(tickets.board):
        side = rng.choice([side for side in ("yes", "no") if question.line(side)])
        tickets = play.apply(tickets, 0, BuyTicket(index, side, stake))
    for offer in view(play.turn(play.lock(tickets), deck[count]), 0).my_riding:
        ticket = offer.ticket
        rest = replace(ticket.asks, at_least=ticket.asks.at_least - ticket.hits, within=ticket.to_come)
        yes = answers(rest, deck[count + 1 :])
        value = Fraction((stake + ticket.win) * yes.count(ticket.side == "yes"), len(yes))
        assert 0 < value < stake + ticket.win
        assert value * Fraction(95, 100) - 1 < offer.cash_out <= value * Fraction(95, 100)


def test_tickets_and_cash_outs_are_sealed_until_the_lock():
    quiet = play.end_review(riding())
    busy = play.apply(quiet, 0, CashOut(1, 0))
    busy = play.apply(busy, 0, BuyTicket(0, "yes" if busy.board[0].yes else "no", 100))
    for seat in (1, 2, None):
        assert view(busy, seat) == view(quiet, seat)
    shown = view(play.lock(busy), 1)
    assert ([t.window for t in shown.riding], [t.returned for t in shown.cashed]) == ([2], [372])
    adapter = TypeAdapter(TicketsView)
    assert adapter.validate_json(adapter.dump_json(shown), strict=True) == shown


def test_closing_undoes_a_cash_out_made_since_the_last_card():
    closed = play.close(play.lock(play.end_review(play.apply(riding(), 0, CashOut(1, 0)))))
    assert (view(closed, 0).stacks[0], closed.hands, len(closed.rounds)) == (10_000, riding().hands, 1)


def test_the_warning_counts_only_what_one_card_could_pay():
    tickets = asking(BLUE_OR_RED, (("green", "yellow"), 1, 1), WILD_IN_3, limits=Limits(400, 30_000))
    for question in range(3):
        tickets = play.apply(tickets, 0, BuyTicket(question, "yes", 500))
    assert not view(tickets, 0).breaker_warning
    assert view(play.apply(tickets, 0, CancelTicket(1)), 0).breaker_warning


@pytest.mark.parametrize("name", example_names("tickets"))
def test_sage_chooses_as_in_the_examples(name):
    ended = verified(example(name))
    seat, cards = ended.table.sage, ended.table.cards
    for index, round_ in enumerate(ended.rounds):
        table = replace(
            ended.table, cards=cards[:index], history=ended.table.history[: index + 1], phase="window"
        )
        riding = record.riding_after(ended.rounds[:index], cards)
        hands = tuple(
            play.Hand(riding=tuple(t for t in riding if t.seat == each)) for each in range(table.seats)
        )
        bought = [
            BuyTicket(held.question, held.side, held.stake) for held in round_.bought if held.seat == seat
        ]
        assert sage(view(play.Tickets(table, round_.board, hands), seat)) == bought


def test_counts_in_words():
    turned = ("red-lion", "wild", "wild", "red-ox", "blue-ox", "green-ox", "red-man", "blue-man")
    lion, wild = price((("lion",), 1, 1), turned), price(WILD_IN_3, turned)
    yes, no = explain(lion, "yes", turned), explain(lion, "no", turned)
    assert yes.count == "3 of the 11 cards left were lions: 27%. The line paid as if 25%."
    assert no.count == "8 of the 11 cards left were not lions: 73%. The line paid as if 80%."
    assert (yes.edge, yes.grade, no.grade) == (Fraction(1, 11), "good", "bad")
    assert explain(wild, "no", turned).count == (
        "1 of the 11 cards left was a Wild. The chance of none in the next 3: 73%. The line paid as if 80%."
    )


@pytest.mark.parametrize("name", example_names("tickets"))
def test_the_breakdown_accounts_for_every_token(name):
    recorded = example(name)
    tickets = verified(recorded)
    skill = 0
    for seat in range(tickets.table.seats):
        mine = breakdown(tickets, seat)
        bought = [t for window in recorded["windows"] for t in window["tickets"] if t["seat"] == seat]
        assert len(mine.tickets) == len(bought)
        assert sum(one.ticket.gain for one in mine.tickets) == mine.split.result
        assert mine.split.result == recorded["result"]["stacks"][seat] - 10_000
        edges = sum(one.expected for one in mine.tickets if one.ticket.status != "open")
        assert mine.split.skill == edges - sum(sale.value - sale.amount for sale in mine.cash_outs)
        skill += mine.split.skill * (seat != recorded["sage"])
    assert analysis.house_result(tickets).expected == -skill


def test_the_breakdown_says_what_riding_would_have_paid_and_what_sage_took():
    def trader(cashing):
        def strategy(seen):
            sales = [CashOut(one.ticket.window, one.ticket.question) for one in seen.my_riding if cashing]
            last = len(seen.board) - 1
            return [*sales, BuyTicket(last, "yes" if seen.board[last].yes else "no", 100)]

        return strategy

    played = play_game(TICKETS, [trader(True), trader(False)], 5)
    tickets = verified(played.record("ab"))
    seller, rider = breakdown(tickets, 0), breakdown(tickets, 1)
    paid = {one.ticket.window: one.ticket.returned for one in rider.tickets}
    assert len({sale.riding_would_pay > 0 for sale in seller.cash_outs}) == 2
    assert all(sale.riding_would_pay == paid[sale.ticket.window] for sale in seller.cash_outs)
    assert [miss.sage_took for miss in rider.misses] == [True] * 5
    assert rider.misses[0].odds.edge >= rider.misses[-1].odds.edge > 0


def test_there_is_no_breakdown_while_the_table_runs():
    with pytest.raises(ValueError, match="hidden"):
        breakdown(riding(), 0)


def test_the_chance_of_a_trip_counts_the_cards_that_would_have_paid_as_much():
    tickets = play.apply(asking(BLUE_OR_RED, limits=Limits(700, 30_000)), 0, BuyTicket(0, "yes", 500))
    trip = analysis.trip(play.turn(play.lock(play.apply(tickets, 2, BuyTicket(0, "no", 500))), "red-ox"))
    assert (trip.card_loss, trip.chance, trip.table_chance) == (750, Fraction(8, 19), Fraction(8, 19))


@pytest.mark.parametrize("seed", range(4))
def test_the_bots_play_legally_and_their_records_verify(seed):
    played = play_game(TICKETS, [at_random] * 4, seed)
    assert (played.faults, played.record("abcd")["seats"][-1]) == ([], "Sage")
    assert tuple(stack - 10_000 for stack in verified(played.record("abcd")).table.stacks) == played.scores
