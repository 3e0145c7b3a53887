"""Which clock each kind of room runs, and who can cut it short."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.rooms import lifecycle, outages
from games.rooms.models import Kind, Pace, Stage
from tests.polyzoa.tables import agent, buy, order
from tests.support.play import bid, fresh, guest, member, private_room, run_out, seen_by, send

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


def countdown(room):
    return (room.closes_at - room.opened_at) / SECOND


@pytest.mark.parametrize(
    ("game", "kind", "host", "asked", "pace"),
    [
        ("books", Kind.PUBLIC, member, Pace.TIMED, Pace.WHEN_READY),
        ("books", Kind.PUBLIC, agent, Pace.TIMED, Pace.WHEN_READY),
        ("auction", Kind.PUBLIC, agent, Pace.TIMED, Pace.WHEN_READY),
        ("books", Kind.PRACTICE, guest, Pace.TIMED, Pace.WHEN_READY),
        ("books", Kind.PRIVATE, guest, Pace.TIMED, Pace.TIMED),
        ("books", Kind.PRIVATE, guest, Pace.WHEN_READY, Pace.WHEN_READY),
        ("tickets", Kind.PUBLIC, member, Pace.TIMED, Pace.WHEN_READY),
    ],
)
def test_only_a_private_room_chooses_its_pace(game, kind, host, asked, pace):
    assert lifecycle.create_room(game, kind, host(), pace=asked).pace == pace


@pytest.mark.parametrize(("game", "seconds"), [("auction", 10), ("books", 120), ("tickets", 45)])
def test_a_private_room_runs_the_clock_that_its_host_chose(game, seconds):
    assert countdown(private_room(guest(), guest(), game=game, clock_seconds=seconds)) == seconds


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_a_window_lasts_25_seconds_and_a_review_6_with_no_lock_delay(game):
    window = private_room(guest(), game=game)
    review = run_out(window)
    assert (countdown(window), countdown(review)) == (25, 6)
    assert review.due_at == review.closes_at


def test_bots_hold_nobody_up_and_ready_ends_a_reveal_too():
    player = guest()
    room = lifecycle.practise("auction", player)
    bid(room, player, 10**9)
    send(room, player, type="ready")
    assert fresh(room).stage == Stage.REVIEW
    send(room, player, type="ready")
    assert (fresh(room).stage, seen_by(room).round) == (Stage.OPEN, 2)


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_a_window_that_an_outage_interrupted_gets_a_full_clock_and_keeps_its_moves(game):
    player = guest()
    with time_machine.travel(timezone.now(), tick=False) as time:
        room = private_room(player, game=game)
        if game == "books":
            order(room, player, "blue", "yes", 25, 4)
        else:
            buy(room, player, 0, stake=100)
        outages.note_web_is_up(timezone.now())
        time.shift(60 * SECOND)
        outages.note_web_is_up(timezone.now())
        seen = seen_by(room, player)
    assert (seen.phase, seen.remaining_ms, seen.table.reserved) == (room.phase, 25_000, 100)
    assert fresh(room).due_at - fresh(room).closes_at == room.due_at - room.closes_at
