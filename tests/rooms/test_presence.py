"""Here, away and gone."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.archive.models import FinishedGame
from games.rooms import janitor, lifecycle, presence, seating
from games.rooms.models import Pace, Stage
from games.rooms.web.screens import live_html, state_of
from leaderboards.models import Entry
from tests.polyzoa.tables import agent
from tests.support.play import bid, fresh, guest, member, private_room, run_out, seen_by, send
from tests.support.presence import web  # noqa: F401

# The `web` fixture is imported, and then named as an argument.
# ruff: noqa: F811


def gone(room):
    return [player.id for player in seen_by(room).seated if player.gone]


def away(room):
    return [player.id for player in seen_by(room).seated if player.away]


def dealt(room):
    return [player.id for player in seen_by(room).players]


@pytest.fixture
def table(web):
    """A long Peek, with Ana's page on one process and Ben's on the other."""
    ana, ben = guest(), guest()
    room = private_room(ana, ben, pace=Pace.WHEN_READY, clock_seconds=120)
    web.open(room, ana)
    web.open(room, ben, on="b")
    web.wait(1)
    return room, ana, ben


def public_table(web, *players, game="auction"):
    for player in players:
        room = lifecycle.quick_join(game, player)
        web.open(room, player)
    return room


def test_a_person_is_gone_after_15_seconds_and_back_at_once(web, table):
    room, _, ben = table
    web.close(room, ben, on="b")
    web.wait(15)
    assert gone(room) == []
    web.wait(1)
    assert gone(room) == away(room) == [ben.pk]
    web.open(room, ben)
    assert away(room) == []


def test_a_page_on_any_process_counts_but_not_one_on_another_room(web, table):
    room, ana, ben = table
    web.open(room, ben)
    web.close(room, ben, on="b")
    web.close(room, ana)
    web.open(private_room(ana, start=False), ana)
    web.wait(17)
    assert gone(room) == [ana.pk]


def test_the_players_of_a_killed_process_are_gone_unless_they_reconnect(web, table):
    room, ana, ben = table
    web.open(room, ana, on="b")
    web.close(room, ana)
    web.wait(1)
    web.kill("b")
    web.wait(5)
    web.open(room, ana)
    web.wait(10)
    assert gone(room) == []
    web.wait(1)
    assert gone(room) == [ben.pk]


@pytest.mark.parametrize("restarted", [True, False])
def test_an_outage_makes_nobody_gone_until_they_have_had_time_to_return(web, table, restarted):
    room, ana, ben = table
    web.kill("b")
    web.close(room, ana)
    web.time.shift(timedelta(minutes=5))
    if restarted:
        web.start("a")
    web.wait(14)
    assert gone(room) == []
    web.open(room, ana)
    web.wait(3)
    assert gone(room) == [ben.pk]


def test_staying_costs_no_write_beyond_each_processs_own_report(web, table):
    with CaptureQueriesContext(connection) as queries:
        web.wait(20)
    writes = [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]
    assert len(writes) == 2 * 20 and all("rooms_webprocess" in sql for sql in writes)


def test_agents_and_people_who_never_had_a_page_are_never_gone(web):
    rooms = [private_room(make(), make(), clock_seconds=120) for make in (agent, guest)]
    web.wait(20)
    assert [gone(room) for room in rooms] == [[], []]


def test_a_page_that_was_fetched_but_never_connected_is_no_page(web, client):
    ana = member()
    room = private_room(ana, guest(), clock_seconds=120)
    client.force_login(ana.user)
    client.get(room.get_absolute_url())
    web.wait(15)
    assert gone(room) == [ana.pk]
    bid(room, ana, 5)
    assert gone(room) == []


def test_the_table_stops_waiting_for_someone_who_has_gone(web, table):
    room, ana, ben = table
    bid(room, ben, 0)
    send(room, ana, type="ready")
    web.close(room, ben, on="b")
    web.wait(16)
    assert seen_by(room).table.street == 2


@pytest.mark.parametrize("how", ["touching", "opening"])
def test_the_table_waits_again_for_someone_who_missed_a_street(web, table, how):
    room, ana, ben = table
    send(room, ana, type="ready")
    run_out(room)
    assert away(room) == [ben.pk] and state_of(seen_by(room, ben))["away"]
    if how == "touching":
        send(room, ben, type="here")
    else:
        web.open(room, ben)
    assert away(room) == []
    send(room, ana, type="ready")
    assert seen_by(room).table.street == 2


def test_a_street_that_was_touched_is_not_missed_and_nobody_sees_the_touch(table):
    room, ana, ben = table
    before = seen_by(room, ana)
    send(room, ben, type="here")
    assert seen_by(room, ana) == before
    assert away(run_out(room)) == [ana.pk]


def test_someone_who_has_gone_is_not_dealt_in_and_keeps_their_seat(web):
    ana, ben, cho = guest(), guest(), guest()
    room = private_room(ana, ben, cho, start=False)
    web.open(room, ana, ben, cho)
    web.close(room, cho)
    web.wait(15)
    lifecycle.start(room.code, ana)
    assert dealt(room) == [ana.pk, ben.pk]
    assert "is away, and will be dealt in" in live_html(seen_by(room, ana))
    web.open(room, cho)
    bid(room, ana, 100)
    assert dealt(run_out(room, 2)) == [ana.pk, ben.pk, cho.pk]


def test_closing_the_browser_before_a_public_lot_gives_the_rival_nothing(web):
    ana, ben = member(), member()
    room = public_table(web, ana, ben)
    web.wait(8)
    web.close(room, ben)
    web.wait(3)
    bid(room, ana, 100)
    web.wait(30)
    view = seen_by(room, ana)
    assert (view.stage, view.remaining_ms, view.totals) == (Stage.WAITING, None, ())
    assert "Lot 1 was dropped and scores nothing" in live_html(view)
    assert not (Entry.objects.exists() or FinishedGame.objects.exists() or room.lots.exists())
    web.open(room, ben)
    web.wait(10)
    assert (seen_by(room).stage, seen_by(room).round, seen_by(room).notices) == (Stage.OPEN, 1, ())


@pytest.mark.parametrize(("ben_bids", "stage"), [(True, Stage.REVIEW), (False, Stage.WAITING)])
def test_a_lot_stands_if_the_player_who_left_had_bid(db, ben_bids, stage):
    ana, ben = guest(), guest()
    room = private_room(ana, ben)
    bid(room, ana, 100)
    if ben_bids:
        bid(room, ben, 0)
    seating.leave(room.code, ben)
    assert run_out(room).stage == stage


def test_only_the_peek_can_drop_a_lot(db):
    ana, ben = guest(), guest()
    room = run_out(private_room(ana, ben))
    seating.leave(room.code, ben)
    bid(room, ana, 100)
    assert seen_by(run_out(room)).table.result.winner == 0


def test_two_minutes_gone_costs_a_public_seat_but_not_a_private_one(web):
    ana = member()
    public, private = public_table(web, ana), private_room(ana, start=False)
    web.open(private, ana)
    for room in public, private:
        web.close(room, ana)
    web.wait(15 + 119)
    assert gone(public) == [ana.pk]
    web.wait(1)
    assert (seen_by(public).seated, gone(private)) == ((), [ana.pk])
    web.time.shift(timedelta(days=1))
    janitor.tidy_waiting_rooms()
    assert seen_by(private).seated == ()


@pytest.mark.parametrize("game", ["auction", "books"])
def test_a_public_table_does_not_start_with_someone_who_has_gone(web, game):
    ana, ben = member(), member()
    room = public_table(web, ana, game=game)
    web.close(room, ana)
    web.wait(15)
    assert lifecycle.quick_join(game, member()) != room
    assert seating.join(room.code, ben).due_at is None
    web.open(room, ana)
    assert fresh(room).due_at is not None


def test_a_practice_room_stops_dealing_when_its_player_goes_and_deals_when_they_return(web):
    ana = guest()
    room = lifecycle.practise("auction", ana)
    web.open(room, ana)
    bid(room, ana, 10**7)
    web.close(room, ana)
    web.wait(15)
    assert run_out(room, 2).stage == Stage.WAITING
    web.open(room, ana)
    assert (fresh(room).stage, seen_by(room).round) == (Stage.OPEN, 2)


def test_someone_who_stayed_a_long_time_is_still_noticed_when_they_go(web, table):
    room, _, ben = table
    web.wait(2 * presence.GONE_AFTER.seconds)
    web.close(room, ben, on="b")
    web.wait(16)
    assert gone(room) == [ben.pk]


def test_a_monitor_keeps_naming_a_missing_player_until_they_are_marked(web, table):
    room, _, ben = table
    web.wait(2 * presence.GONE_AFTER.seconds)
    web.close(room, ben, on="b")
    monitor = web.monitors["a"]
    web.monitors.clear()
    for _ in range(20):
        web.wait(1)
        missing = monitor.look(timezone.now())
    assert missing == {room.code: [ben.pk]}


def test_a_room_whose_code_is_all_digits_deals_in_those_with_pages(web):
    ana, ben, absent = guest(), guest(), guest()
    room = private_room(ana, ben, absent, start=False, code="234567892345")
    presence.expect_pages(room.seats.values_list("room", "player"))
    web.open(room, ana, ben)
    web.wait(5)
    lifecycle.start(room.code, ana)
    assert dealt(room) == [ana.pk, ben.pk]
