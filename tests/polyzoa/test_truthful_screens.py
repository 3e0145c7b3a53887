"""What a table's screen says agrees with what happens."""

from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rooms import lifecycle, seating
from games.rooms.clock import advance
from games.rooms.models import Room
from games.rooms.web.screens import live_html
from games.rules.books.clearing import clear
from games.rules.books.orders import Order
from games.rules.books.view import _listing
from games.rules.money import tokens
from games.rules.polyzoa.proof import shuffle
from games.rules.tickets.odds import hitters
from tests.polyzoa.tables import buy, deck_of, order, peek_until_void
from tests.polyzoa.test_screens import ask_for_rematch, client_of
from tests.support.play import fresh, member, private_room, run_out, seen_by, send

pytestmark = pytest.mark.one_database

ENTROPY = "e" * 32


def screen(room, player):
    return " ".join(live_html(seen_by(room, player)).split())


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.integers(0, 15),
    st.integers(0, 24),
    st.sampled_from(["yes", "no"]),
    st.integers(1, 99),
    st.integers(1, 50),
)
def test_the_preview_of_a_lone_order_is_what_it_gets(turned, index, side, price, quantity):
    cards = shuffle("0" * 64)[:turned]
    books = [book for book in _listing(cards) if book.open]
    book = books[index % len(books)]
    [fill] = clear([Order(0, book.book, side, price, quantity)], cards, seats=1).fills
    filled, paid = book.house_fill(side, price, quantity)
    assert (fill.filled, fill.cost) == (filled, filled * paid)


def test_my_orders_show_what_they_would_win_and_stay_on_screen_when_i_leave(db):
    me = member()
    room = private_room(me, member(), game="books")
    order(room, me, "blue", "yes", 36, 10)
    order(room, me, "red", "yes", 22, 10)
    order(room, me, "ox", "yes", 25, 100)
    assert "240 to win 760 at the house's price" in screen(room, me)
    assert "220 to win 780 if a player takes it" in screen(room, me)
    assert "525 to win 1,575 on the 21 that the house fills" in screen(room, me)
    seating.leave(room.code, me)
    left = screen(room, me)
    assert "10 Blue YES at 36" in left and "still trade at the lock" in left and "cancel_order" not in left


def test_an_order_that_did_not_fill_is_told_why_in_its_own_sides_prices(db):
    me, rival = member(), member()
    room = private_room(me, rival, game="books")
    order(room, me, "blue", "no", 70, 5)
    order(room, me, "red", "no", 80, 5)
    order(room, rival, "red", "no", 81, 5)
    order(room, me, "ox", "yes", 24, 30)
    for player in (me, rival):
        order(room, player, "man", "yes", 24, 20)
    shown = screen(run_out(room), me)
    assert "The house asked 81 for NO, and no player would trade at your 70." in shown
    assert "NO cleared at 81, above your 80." in shown and "Red: YES 19, NO 81" in shown
    assert "No more YES was on offer at 24." in shown
    assert "Only 20 were on offer at 24." in shown


def test_a_cards_headline_leaves_out_an_earlier_cash_out(db):
    me = member()
    room = private_room(me, game="tickets")
    while not (riding := seen_by(room, me).table.my_riding):
        for number, question in enumerate(seen_by(room).table.board):
            if question.within > 1:
                buy(room, me, number)
        run_out(room, 2)
    for each in riding:
        send(room, me, type="cash_out", window=each.ticket.window, question=each.ticket.question)
    table = seen_by(run_out(room), me).table
    cashed = table.history[-1][0] - table.history[-2][0]
    shown = screen(room, me)
    assert cashed and "No change" in shown
    assert tokens(cashed, signed=True) not in shown[shown.index('class="outcome') : shown.index('id="rides"')]


@pytest.mark.parametrize("ending", [lifecycle.start, lifecycle.close, seating.leave])
def test_a_rematch_is_on_offer_only_while_it_can_be_joined(db, django_capture_on_commit_callbacks, ending):
    first, second = member(), member()
    room = private_room(first, second, game="books")
    lifecycle.close(room.code)
    ask_for_rematch(room, first)
    assert "opened a rematch" in screen(room, second)
    offered, version = Room.objects.exclude(pk=room.code).get(), fresh(room).version
    with django_capture_on_commit_callbacks(execute=True):
        ending(offered.code, first)
    assert fresh(room).version > version, "the old table's viewers are sent the change"
    assert "opened a rematch" not in screen(room, second)
    joined = Room.objects.get(pk=ask_for_rematch(room, second).split("/")[2])
    assert (joined.stage, [seat.player for seat in joined.seated()]) == ("waiting", [second])
    if ending is lifecycle.start:
        assert ask_for_rematch(room, first) == joined.get_absolute_url()


@pytest.mark.parametrize(
    ("earlier", "carried", "used"),
    [(None, ENTROPY, ENTROPY), ("a" * 32, ENTROPY, "a" * 32), (None, "junk", ""), (None, "", "")],
)
def test_the_hosts_start_carries_their_entropy(db, earlier, carried, used):
    host = member()
    room = private_room(host, game="books", start=False)
    if earlier:
        send(room, host, type="entropy", entropy=earlier)
    client_of(host).post(f"/polyzoa/{room.code}/start/", {"entropy": carried})
    assert (fresh(room).stage, seen_by(room).table.proof.entropy) == ("open", (used,))


def test_only_the_host_can_start(db):
    other = member()
    room = private_room(member(), other, game="books", start=False)
    client_of(other).post(f"/polyzoa/{room.code}/start/", {"entropy": ENTROPY})
    assert fresh(room).stage == "waiting"


@pytest.mark.parametrize("sends_entropy", [True, False])
def test_a_practice_table_waits_for_a_slow_page_but_not_for_ever(db, time_machine, sends_entropy):
    time_machine.move_to(timezone.now(), tick=False)
    me = member()
    client = client_of(me)
    assert 'name="wait_for_page"' in client.get("/").text
    client.post("/play/books/practice/", {"wait_for_page": "1"})
    room = Room.objects.get()
    time_machine.shift(timedelta(seconds=29))
    advance(room.code)
    assert fresh(room).stage == "waiting"
    if sends_entropy:
        send(room, me, type="entropy", entropy=ENTROPY)
    else:
        time_machine.shift(timedelta(seconds=1))
        advance(room.code)
    assert (fresh(room).stage, seen_by(room).table.proof.entropy) == ("open", (ENTROPY * sends_entropy,))


def test_my_fills_stay_through_the_next_window_and_can_all_be_read_again(db):
    me, rival = member(), member()
    room = private_room(me, rival, game="books")
    url = f"/polyzoa/{room.code}/fills/"
    order(room, me, "blue", "yes", 30, 10)
    order(room, rival, "ox", "yes", 30, 7)
    assert "no order on a card yet" in client_of(me).get(url).text
    run_out(room, 2)
    assert "My fills on card 1" in screen(room, me) and "10 of 10 filled at 24" in screen(room, me)
    run_out(room, 2)
    before = client_of(me).get(url).text
    assert "10 of 10 filled at 24" in before and "7 of 7" not in before
    assert "All my fills" in screen(room, me) and "fills" not in screen(room, None)
    for player in me, rival:
        order(room, player, "wild", "no", 1, 3)
    assert client_of(me).get(url).text == before
    assert client_of(member()).get(url).status_code == 404


def test_a_void_shows_my_result_on_the_deciding_card(db):
    me = member()
    room = peek_until_void(me)
    *_, before, after = seen_by(room).table.history
    assert f'You won <b class="gain">{tokens(after[0] - before[0])}</b> on it.' in screen(room, me)
    assert "on it." not in screen(room, None)


def test_a_void_says_that_riding_stakes_came_back(db, settings):
    settings.POLYZOA_BREAKERS = {**settings.POLYZOA_BREAKERS, "tickets": (1, 1)}
    me = member()
    room = private_room(me, game="tickets")
    board, card = seen_by(room).table.board, deck_of(room)[0]
    for number, question in enumerate(board):
        side = "yes" if card in hitters(question.any_of) else "no"
        if question.within == 1 and question.line(side):
            send(room, me, type="ticket", question=number, side=side, stake=500)
        elif question.within > 1:
            buy(room, me, number, stake=100)
    table = seen_by(run_out(room), me).table
    riding = sum(each.ticket.stake for each in table.my_riding)
    assert table.phase == "void" and riding
    assert f"The <b>{riding}</b> that you still had riding came back to you." in screen(room, me)
