from dataclasses import replace

import pytest

from games.bots.tickets import sage
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.deck import EXACT_CARDS
from games.rules.tickets import play
from games.rules.tickets.board import price
from games.rules.tickets.ticket import BuyTicket
from games.rules.tickets.view import view
from tests.rules.polyzoa.tables import all_but, table_after

BLUE_OR_RED = (("blue", "red"), 1, 1)


def facing(*forms, cards=(), stack=10_000):
    tickets = play.start(table_after(cards, limits=TICKETS_LIMITS, sage=1, stack=stack))
    return replace(tickets, board=tuple(price(form, cards) for form in forms))


@pytest.mark.parametrize(
    ("hits", "misses", "bought"),
    [
        (1, 1, []),  # 1/2 at 100 is exactly fair
        (3, 2, [BuyTicket(0, "yes", 500)]),  # 3/5 at 75 is exactly 5%
        (2, 3, [BuyTicket(0, "no", 500)]),
        (7, 5, [BuyTicket(0, "no", 250)]),  # 5/12 at 150 is 4.2%, and 7/12 at 75 is 2.1%
    ],
)
def test_sage_buys_the_larger_edge_and_stakes_by_its_size(hits, misses, bought):
    hitting = [card for card in EXACT_CARDS if card.startswith(("blue", "red"))]
    missing = [card for card in EXACT_CARDS if card not in hitting]
    assert sage(view(facing(BLUE_OR_RED, cards=all_but(*hitting[:hits], *missing[:misses])), 1)) == bought


@pytest.mark.parametrize(
    ("stack", "stakes"), [(1_000, {0: 500, 1: 500}), (999, {0: 500, 2: 250}), (250, {2: 250}), (249, {})]
)
def test_sage_goes_in_board_order_and_skips_what_it_cannot_afford(stack, stakes):
    seen = view(facing(BLUE_OR_RED, (("lion", "ox"), 1, 1), (("wild",), 2, 3), stack=stack), 1)
    assert {ticket.question: ticket.stake for ticket in sage(seen)} == stakes


def test_sage_never_cashes_out():
    tickets = play.apply(facing((("wild",), 1, 3)), 1, BuyTicket(0, "yes", 500))
    review = play.turn(play.lock(tickets), "red-ox")
    for seen in (view(review, 1), view(play.end_review(review), 1)):
        assert seen.my_riding[0].cash_out
        assert all(isinstance(command, BuyTicket) for command in sage(seen))
