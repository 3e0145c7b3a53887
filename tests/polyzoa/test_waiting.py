from datetime import timedelta

import pytest
from django.utils import timezone

from games.dealer.models import Deal
from games.polyzoa.models import Table
from games.rooms import lifecycle, seating
from games.rooms.models import Kind
from games.rules.polyzoa import proof
from games.rules.polyzoa.breakers import Limits
from tests.polyzoa.tables import agent, order, table_of
from tests.support.play import fresh, guest, member, private_room, refused, run_out, seen_by, send

pytestmark = pytest.mark.django_db
ENTROPY = "0123456789abcdef" * 2


def names(room):
    return [player.name for player in seen_by(room).players]


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_each_part_of_the_proof_appears_when_the_rules_say(game):
    ann, bob = guest(), guest()
    room = private_room(ann, bob, game=game, start=False)
    send(room, bob, type="entropy", entropy=ENTROPY)
    assert fresh(room).version == room.version
    waiting = seen_by(room, ann).table
    assert (waiting.phase, waiting.proof.entropy, waiting.proof.fingerprint) == ("waiting", ("", ""), "")
    assert seen_by(room, bob).table.proof.entropy == ("", ENTROPY)

    lifecycle.start(room.code, ann)
    started = seen_by(room).table.proof
    assert (started.entropy[:2], started.seed, started.secret) == (("", ENTROPY), None, None)
    assert table_of(room).secret == ""
    with refused("already_started"):
        send(room, ann, type="entropy", entropy=ENTROPY)

    lifecycle.close(room.code, by=ann)
    ended = seen_by(room).table.proof
    assert waiting.proof.commitment == proof.commitment(waiting.id, ended.secret)
    assert ended.seed == proof.make_seed(ended.secret, started.entropy)
    assert started.fingerprint == proof.fingerprint(waiting.id, ended.seed)


def test_the_waiting_room_refuses_bad_entropy_and_orders():
    ann = guest()
    room = private_room(ann, game="books", start=False)
    with refused("bad_entropy"):
        send(room, ann, type="entropy", entropy="abc")
    with refused("not_open"):
        order(room, ann, "blue", "yes", 24, 1)


def test_entropy_stays_with_its_player_when_seats_change():
    ann, bob, cat = guest(), guest(), guest()
    room = private_room(ann, bob, cat, game="books", start=False)
    send(room, bob, type="entropy", entropy="b" * 32)
    send(room, cat, type="entropy", entropy="c" * 32)
    seating.leave(room.code, bob)
    lifecycle.start(room.code, ann)
    assert (names(room), seen_by(room).table.proof.entropy) == ([ann.name, cat.name], ("", "c" * 32))


def test_practice_starts_on_its_players_entropy(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ann = guest()
    room = lifecycle.practise("tickets", ann)
    send(room, ann, type="entropy", entropy=ENTROPY)
    seen = seen_by(room, ann)
    assert (seen.stage, seen.table.proof.entropy, seen.table.sage) == ("open", (ENTROPY, ""), 1)
    assert names(room) == [ann.name, "Sage"]


def test_practice_starts_by_itself_and_a_person_meets_no_bots_in_books():
    ann = guest()
    room = lifecycle.practise("books", ann)
    assert room.due_at <= timezone.now() + timedelta(seconds=2)
    assert (run_out(room).stage, names(room)) == ("open", [ann.name])


def test_a_first_games_clock_is_held_for_three_windows():
    room = run_out(lifecycle.practise("books", guest()))
    assert run_out(room, 5).hinted
    assert run_out(room).closes_at <= timezone.now() + timedelta(seconds=25)


def test_an_agents_practice_table_gets_bots_that_trade():
    room = run_out(lifecycle.practise("books", agent()), 2)
    assert names(room)[1:] == ["Taker", "Maker", "Chaser"]
    assert seen_by(room).table.clearing.trades


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_people_never_sit_with_agents_or_invited_bots(game):
    ann, program = guest(), agent()
    people, agents = (private_room(host, game=game, start=False) for host in (ann, program))
    with refused("wrong_audience"):
        seating.join(people.code, program)
    with refused("wrong_audience"):
        seating.join(agents.code, ann)
    with refused("unknown_bot"):
        seating.add_bot(people.code, ann, "taker")


def test_a_public_table_starts_soon_after_its_second_player_sits():
    ann, bob = member(), member()
    room = lifecycle.quick_join("books", ann)
    assert room.due_at is None
    counting = lifecycle.quick_join("books", bob)
    assert counting.due_at <= timezone.now() + timedelta(seconds=10)
    seating.leave(room.code, bob)
    assert fresh(room).due_at is None
    seating.join(room.code, bob)
    assert (run_out(room).stage, names(room)) == ("open", [ann.name, bob.name])
    with refused("already_started"):
        seating.join(room.code, member())


def test_a_lone_player_may_start_a_warm_up():
    ann = member()
    room = lifecycle.create_room("books", Kind.PUBLIC, ann)
    lifecycle.start(room.code, ann)
    assert seen_by(room, ann).table.stacks == (10_000,)


def test_four_people_and_sage_fit_a_tickets_table():
    room = private_room(*(guest() for _ in range(4)), game="tickets")
    assert (seen_by(room).table.sage, names(room)[4], room.pace) == (4, "Sage", "when_ready")


def test_the_breakers_are_fixed_at_the_start(settings):
    ann = guest()
    room = private_room(ann, game="books", start=False)
    settings.POLYZOA_BREAKERS = {"books": (700, 900)}
    lifecycle.start(room.code, ann)
    settings.POLYZOA_BREAKERS = {"books": (1, 1)}
    assert seen_by(run_out(room, 2)).table.limits == Limits(700, 900)


def test_a_table_closed_before_it_starts_leaves_nothing():
    ann = guest()
    room = private_room(ann, game="books", start=False)
    send(room, ann, type="entropy", entropy=ENTROPY)
    lifecycle.close(room.code)
    assert (seen_by(room).stage, seen_by(room).table) == ("ended", None)
    assert not Table.objects.exists() and not Deal.objects.exists()


def test_a_players_first_entropy_stands_and_repeating_it_is_harmless():
    ann, bob = guest(), guest()
    room = private_room(ann, bob, game="books", start=False)
    for _ in range(2):
        send(room, bob, type="entropy", entropy=ENTROPY)
    seating.leave(room.code, bob)
    seating.join(room.code, bob)
    with refused("bad_entropy"):
        send(room, bob, type="entropy", entropy="b" * 32)
    lifecycle.start(room.code, ann)
    assert seen_by(room).table.proof.entropy == ("", ENTROPY)
