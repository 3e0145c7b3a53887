"""Dealing in, and "Only play counts"."""

import pytest

from games.archive.models import FinishedSeat
from games.rooms import lifecycle
from games.rooms.models import Stage
from games.rooms.participation import TOOK_PART
from games.rooms.web.screens import live_html
from games.rules.refusal import Refusal
from leaderboards.models import Entry, Meeting, Rating
from tests.polyzoa.tables import agent, order, play_out
from tests.rooms.test_presence import dealt, public_table
from tests.support.follow_ups import drain
from tests.support.play import bid, fresh, guest, member, private_room, run_out, seen_by, send
from tests.support.presence import web  # noqa: F401

# The `web` fixture is imported, and then named as an argument.
# ruff: noqa: F811


def took_part():
    return list(FinishedSeat.objects.values_list("took_part", flat=True))


@pytest.mark.parametrize(("seconds", "is_dealt_in"), [(3, True), (4, False)])
def test_a_person_is_dealt_in_only_if_they_had_a_page_in_the_last_3_seconds(web, seconds, is_dealt_in):
    ana, ben, cho = guest(), guest(), guest()
    room = private_room(ana, ben, cho, start=False)
    web.open(room, ana, ben, cho)
    web.wait(5)
    web.close(room, cho)
    web.wait(seconds)
    lifecycle.start(room.code, ana)
    assert (cho.pk in dealt(room)) == is_dealt_in


def test_a_host_whose_only_rival_has_no_page_is_told_so(web):
    ana, ben = guest(), guest()
    room = private_room(ana, ben, start=False)
    web.open(room, ana, ben)
    web.wait(5)
    web.close(room, ben)
    web.wait(4)
    with pytest.raises(Refusal, match="Nobody else has this room open"):
        lifecycle.start(room.code, ana)


def test_a_room_that_lacks_a_page_deals_soon_after_it_is_back(web):
    ana, ben = member(), member()
    room = public_table(web, ana, ben)
    web.close(room, ben)
    web.wait(11)
    assert not room.lots.exists()
    html = live_html(seen_by(room, ana))
    assert "No lot is dealt until two players are here" in html
    assert "Starting in a moment" not in html
    web.open(room, ben)
    web.wait(3)
    assert dealt(room) == [ana.pk, ben.pk]


def test_someone_who_closes_the_page_during_the_peek_has_not_stayed(web):
    ana, ben = guest(), guest()
    room = private_room(ana, ben, clock_seconds=10)
    web.open(room, ana, ben)
    bid(room, ana, 100)
    web.close(room, ben)
    web.wait(10)
    assert "was dropped" in seen_by(room).notices[0]


@pytest.mark.parametrize(("closes_after", "counts"), [(9, False), (11, True)])
def test_a_lot_counts_once_the_card_has_been_sent(web, closes_after, counts):
    ana, ben, cho = players = member(), member(), member()
    room = public_table(web, *players)
    web.wait(closes_after)
    web.close(room, cho)
    web.wait(2)
    assert dealt(room) == [ana.pk, ben.pk, cho.pk]
    low = seen_by(room).table.low
    bid(room, ana, 2 * low)
    bid(room, ben, low)
    run_out(room)
    drain("rating")
    assert took_part() == [True, True, counts]
    expected = {ana.pk, ben.pk} | ({cho.pk} if counts else set())
    assert set(Entry.objects.values_list("player", flat=True)) == expected
    assert set(Rating.objects.values_list("player", flat=True)) == expected
    assert Meeting.objects.count() == (3 if counts else 1)
    assert {total.player.id for total in seen_by(room).totals} == expected


def test_fetching_the_page_is_being_sent_the_card(web, client):
    ana, _, cho = players = member(), member(), member()
    room = public_table(web, *players)
    web.wait(9)
    web.close(room, cho)
    web.wait(2)
    client.force_login(cho.user)
    client.get(room.get_absolute_url())
    bid(room, ana, 100)
    run_out(room)
    assert took_part() == [True, True, True]


def test_a_table_counts_for_those_who_moved_and_were_there_for_half_of_it(db):
    half, less, only_touched, _ = players = [guest() for _ in range(4)]
    room = private_room(*players, game="books")
    order(room, half, "blue", "yes", 1, 1)
    order(room, less, "blue", "yes", 1, 1)
    for window in range(18):
        for player in [only_touched, *[half] * (window < 9), *[less] * (window < 8)]:
            send(room, player, type="here")
        if fresh(room).stage != Stage.ENDED:
            run_out(room, 2)
    assert (fresh(room).stage, fresh(room).turns) == (Stage.ENDED, 18)
    assert took_part() == [True, False, False, False]
    assert [seat.player for seat in room.seats.filter(TOOK_PART)] == [half]


def test_a_table_always_counts_gives_way(db):
    play_out(private_room(agent(), game="tickets"))
    assert took_part() == [True, True]
