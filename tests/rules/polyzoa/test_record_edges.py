from dataclasses import replace

import pytest

from games.rules.books import record as books
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.table import with_secret
from games.rules.records import Discrepancy
from games.rules.tickets import analysis, play
from games.rules.tickets import record as tickets
from games.rules.tickets.board import price
from games.rules.tickets.ticket import BuyTicket, CashOut
from tests.rules.polyzoa.tables import SECRET, example, table_after


@pytest.mark.parametrize(
    ("name", "words"),
    [("books-04", "Card 4 tripped a breaker"), ("books-only-wilds-left", "No breaker tripped")],
)
def test_the_checks_say_whether_a_breaker_tripped(name, words):
    assert any(sentence.startswith(words) for sentence in books.check(example(name)))


def test_a_limit_may_be_zero_but_not_negative():
    closed = play.close(play.start(table_after(limits=TICKETS_LIMITS, sage=0)))
    recorded = tickets.build(replace(closed, table=with_secret(closed.table, SECRET)), ["Sage", "a"])
    assert tickets.restore({**recorded, "limits": [0, 0]}).table.limits.card == 0
    with pytest.raises(Discrepancy, match="negative"):
        list(tickets.check({**recorded, "limits": [-1, 5]}))


def test_a_trips_exposure_counts_the_cash_outs_before_its_card():
    table = table_after(limits=replace(TICKETS_LIMITS, card=300), sage=1)
    state = replace(play.start(table), board=(price((("wild",), 1, 3), ()),))
    state = play.turn(play.lock(play.apply(state, 0, BuyTicket(0, "yes", 500))), "green-ox")
    state = replace(play.end_review(state), board=(price((("blue", "red"), 1, 1), ("green-ox",)),))
    state = play.apply(play.apply(state, 0, CashOut(1, 0)), 0, BuyTicket(0, "yes", 500))
    # The cash-out loses 128, and the new ticket wins 500.
    assert analysis.trip(play.turn(play.lock(state), "red-ox")).exposure == 372
