import random
from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.players import rename
from games.bots import books as books_bots
from games.bots import tickets as tickets_bots
from games.dealer import dealing
from games.dealer.models import Deal
from games.polyzoa.records import record_of
from games.rooms import lifecycle, seating, snapshots
from games.rooms.actions import act
from games.rooms.game import game_named
from games.rules.books import analysis as books_analysis
from games.rules.books import play as books_play
from games.rules.books import record as books_record
from games.rules.books.orders import CancelOrder
from games.rules.polyzoa import proof
from games.rules.polyzoa.table import with_secret
from games.rules.tickets import analysis as tickets_analysis
from games.rules.tickets import play as tickets_play
from games.rules.tickets import record as tickets_record
from games.rules.tickets.ticket import CancelTicket, CashOut
from tests.polyzoa.tables import buy, deck_of, order, play_out, table_of
from tests.rules.polyzoa.tables import refused
from tests.support.play import fresh, guest, private_room, run_out, seen_by, send
from tests.support.records import verified

pytestmark = pytest.mark.django_db

RULES = {
    "books": (books_play, books_record, books_analysis),
    "tickets": (tickets_play, tickets_record, tickets_analysis),
}


def books_moves(seen, rng):
    if seen.phase != "window":
        return []
    placed = rng.choice((books_bots.taker, books_bots.maker))(seen)[:3]
    return [*placed, replace(placed[0], quantity=7), CancelOrder(placed[-1].book, placed[-1].side)]


def tickets_moves(seen, rng):
    sold = [one.ticket for one in seen.my_riding if rng.random() < 0.3]
    bought = tickets_bots.at_random(seen)
    changed = [replace(bought[0], stake=100), CancelTicket(bought[-1].question)] if len(bought) > 2 else []
    return [*(CashOut(ticket.window, ticket.question) for ticket in sold), *bought, *changed]


@pytest.mark.parametrize(("game", "moves"), [("books", books_moves), ("tickets", tickets_moves)])
def test_a_live_table_matches_the_pure_rules_move_for_move(game, moves):
    play, record, analysis = RULES[game]
    players, rng = [guest(), guest()], random.Random(0)
    room = private_room(*players, game=game)
    deck, view = deck_of(room), game_named(game).view
    pure = play.start(snapshots.load(room.code).current.play.state.table)
    while not pure.table.ended:
        if pure.table.phase == "window" and game == "tickets":
            for command in tickets_bots.sage(view(pure, 2)):
                pure = play.apply(pure, 2, command)
        for seat, player in enumerate(players):
            for command in moves(view(pure, seat), rng):
                act(room.code, player.pk, room.phase, command)
                pure = play.apply(pure, seat, command)
        snapshot = snapshots.load(room.code)
        for seat, viewer in ((0, players[0].pk), (1, players[1].pk), (None, None)):
            assert snapshots.view(snapshot, viewer, timezone.now()).table == view(pure, seat)
        if pure.table.phase == "window":
            pure = play.turn(play.lock(pure), deck[len(pure.table.cards)])
        else:
            pure = play.end_review(pure)
        room = run_out(room)

    table = table_of(room)
    pure = replace(pure, table=with_secret(pure.table, table.secret))
    assert (room.stage, seen_by(room, players[0]).table) == ("ended", view(pure, 0))
    rename(players[0], "Renamed")
    recorded = record_of(table)
    assert recorded["seats"][:2] == ["Renamed", players[1].name]
    assert recorded == record.build(pure, recorded["seats"])
    assert verified(recorded).table == pure.table
    house = analysis.house_result(pure)
    assert (table.house_result, table.house_expected) == (house.actual, float(house.expected))
    (mine,) = players[1].tables_played.all()
    assert (mine.table, mine.stack, mine.place) == (table, pure.table.stacks[1], pure.table.places[1])


def test_orders_count_until_the_jittered_lock_and_not_after():
    ann = guest()
    room = private_room(ann, game="books")
    delay = timedelta(milliseconds=proof.lock_delay_ms(Deal.objects.get().seed, 1))
    assert room.due_at - room.closes_at == delay > timedelta()
    with time_machine.travel(room.due_at - timedelta(milliseconds=1), tick=False):
        order(room, ann, "blue", "yes", 24, 10)
    with time_machine.travel(room.due_at, tick=False), refused("too_late"):
        order(room, ann, "blue", "yes", 24, 20)
    assert [fill.filled for fill in seen_by(run_out(room), ann).table.clearing.my_fills] == [10]


@pytest.mark.parametrize(
    ("price", "quantity", "code"),
    [(0, 1, "bad_price"), (2.5, 1, "bad_command"), (24, 0, "bad_quantity"), (24, 10**30, "over_stack")],
)
def test_a_refused_amendment_leaves_the_standing_order(price, quantity, code):
    ann = guest()
    room = private_room(ann, game="books")
    order(room, ann, "blue", "yes", 24, 10)
    with refused(code):
        order(room, ann, "blue", "yes", price, quantity)
    assert [(each.price, each.quantity) for each in seen_by(room, ann).table.my_orders] == [(24, 10)]


def test_stale_orders_and_orders_in_a_review_are_refused():
    ann = guest()
    room = private_room(ann, game="books")
    with refused("not_open"):
        order(run_out(room), ann, "wild", "yes", 24, 10)
    with refused("wrong_phase"):
        act(run_out(room).code, ann.pk, room.phase, {"type": "cancel_order", "book": "blue", "side": "yes"})


def test_deal_turns_the_card_once_every_person_has_tapped_it():
    ann, bob = guest(), guest()
    room = private_room(ann, bob, game="tickets")
    send(room, ann, type="ready")
    assert [player.name for player in seen_by(room).awaited] == [bob.name]
    send(room, bob, type="ready")
    assert (fresh(room).stage, seen_by(room).table.cards) == ("review", deck_of(room)[:1])
    for player in (ann, bob):
        send(room, player, type="ready")
    assert (fresh(room).stage, seen_by(room).table.window) == ("open", 2)


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_a_window_with_only_wilds_left_locks_at_once_and_an_abandoned_table_ends(game, monkeypatch):
    seats = 1 + (game == "tickets")
    secrets = (f"{number:064x}" for number in range(10_000))
    secret = next(s for s in secrets if proof.shuffle(proof.make_seed(s, [""] * seats))[17:] == ("wild",) * 2)
    monkeypatch.setattr(dealing.secrets, "token_hex", lambda size: secret)
    ann = guest()
    room = private_room(ann, game=game)
    seating.leave(room.code, ann)
    while len(seen_by(room).table.cards) < 17:
        run_out(room)
    assert (run_out(room).stage, len(seen_by(room).table.cards)) == ("review", 18)
    assert RULES[game][1].restore(record_of(play_out(room))).table.phase == "finished"


def riding_ticket(room, player):
    """Buy multi-card tickets until one rides, and give the command that cashes it out."""
    while not (riding := seen_by(room, player).table.my_riding):
        buy(room, player, 3)
        run_out(room, 2)
    return {"type": "cash_out", "window": riding[0].ticket.window, "question": riding[0].ticket.question}


def test_a_repeated_cash_out_pays_once():
    ann = guest()
    room = private_room(ann, game="tickets")
    cash_out = riding_ticket(room, ann)
    before = seen_by(room, ann).table
    for _ in range(2):
        send(room, ann, **cash_out)
    run_out(room)
    with refused("not_riding"):
        send(room, ann, **cash_out)
    assert seen_by(room).table.stacks[0] == before.stacks[0] - 100 + before.my_riding[0].cash_out


def test_closing_keeps_the_record_up_to_the_last_card():
    ann = guest()
    room = private_room(ann, game="tickets")
    cash_out = riding_ticket(room, ann)
    before = seen_by(room, ann).table
    send(room, ann, **cash_out)
    buy(room, ann, 0)
    lifecycle.close(room.code)
    after = seen_by(room, ann)
    assert (after.table.phase, after.table.stacks, after.table.places) == ("closed", before.stacks, None)
    assert "closed early" in after.notices[0]
    restored = verified(record_of(table_of(room)))
    assert game_named("tickets").view(restored, 0) == after.table
    assert len(restored.rounds) == before.window - 1
    assert [played.place for played in ann.finished_seats.all()] == [None]


def test_closing_in_the_last_review_cannot_deny_the_places():
    ann = guest()
    room = private_room(ann, game="books")
    while len(seen_by(room).table.cards) < 18:
        run_out(room)
    lifecycle.close(room.code, by=ann)
    assert (table_of(room).phase, seen_by(room).table.places) == ("finished", (1,))


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_others_see_nothing_of_my_actions_the_deck_or_the_lock_time(game):
    ann, bob = guest(), guest()
    room = private_room(ann, bob, game=game)
    cash_out = riding_ticket(room, ann) if game == "tickets" else None
    now = timezone.now()

    def frames():
        snapshot = snapshots.load(room.code)
        return [snapshots.view(snapshot, viewer, now) for viewer in (bob.pk, None)]

    before, mine = frames(), seen_by(room, ann).table
    if cash_out:
        send(room, ann, **cash_out)
        buy(room, ann, 0, stake=500)
    else:
        order(room, ann, "blue", "yes", 30, 100)
    assert seen_by(room, ann).table.reserved > mine.reserved
    deal = Deal.objects.get()
    assert deal.seed not in repr(before) and deal.secret not in repr(before)
    Deal.objects.update(secret="0" * 64, seed="1" * 64)
    type(room).objects.update(due_at=fresh(room).closes_at + timedelta(milliseconds=1))
    assert frames() == before


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_loading_and_acting_take_a_few_queries_however_late(game, django_assert_max_num_queries):
    ann = guest()
    room = run_out(private_room(ann, game=game), 16)
    with django_assert_max_num_queries(4):
        snapshots.load(room.code)
    seen = seen_by(room, ann).table
    command = books_bots.taker(seen)[0] if game == "books" else tickets_bots.sage(seen)[0]
    with django_assert_max_num_queries(10):
        act(room.code, ann.pk, room.phase, command)
