import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import removal
from accounts.blocks import block
from games.anytime import lots
from games.anytime.models import Hand
from games.anytime.overview import waiting_for
from games.archive.models import FinishedGame
from games.notices.models import Device, Notice
from games.rooms import janitor, lifecycle, outages, presence, seating
from games.rooms.clock import advance
from games.rooms.models import Kind, Room, Stage
from games.rules.auction.anytime import STREET_LASTS
from games.rules.refusal import Refusal
from games.rules.verify import verify
from leaderboards.models import Entry, Pool
from tests.anytime.conftest import browser_of, lock_in, wait_out
from tests.support.follow_ups import drain
from tests.support.play import fresh, guest, member, refused, seen_by
from tests.support.racing import race

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def told(player):
    return [str(notice) for notice in Notice.objects.unread().filter(player=player)]


def test_a_lot_from_the_first_bid_to_the_summary(ana, ben, clock):
    hers, his = browser_of(ana), browser_of(ben)
    for player, client in ((ana, hers), (ben, his)):
        Device.objects.create(player=player, endpoint=player.name, session_id=client.session.session_key)
    assert b"No rival yet" in hers.post("/anytime/deal/", follow=True).content
    room = lock_in(Room.objects.get(), ana)
    assert (room.phase, room.closes_at, seen_by(room, ana).table.seats) == (1, None, 2)

    clock.shift(6 * DAY)
    assert his.post("/anytime/deal/", follow=True).redirect_chain == [(room.get_absolute_url(), 302)]
    assert fresh(room).closes_at == timezone.now() + STREET_LASTS
    assert not waiting_for(ana).moves
    assert lock_in(room, ben).phase == 2
    assert told(ana) == told(ben) == ["Your move on the Flip of an anytime lot."]
    assert list(Notice.objects.unread().exclude(push_at=None).values_list("player", flat=True)) == [ana.pk]
    lock_in(room, ben)
    assert not told(ben)

    clock.shift(DAY)
    assert "1 move to make." in hers.get("/").text
    assert hers.get("/anytime/next/").url == room.get_absolute_url()
    lock_in(room, ana)
    price = seen_by(room, ana).table.low + 1
    lock_in(room, ana, price)
    clock.shift(DAY)
    lock_in(room, ben)
    drain()
    game = FinishedGame.objects.get()
    assert verify(json.dumps(game.record).encode()).discrepancy is None
    assert (game.pool, game.players, game.record["result"]["winner"]) == (Pool.RANKED, [ana, ben], 0)
    assert Entry.objects.filter(pool=Pool.RANKED, played=1).count() == game.rating_steps.count() == 2
    assert (len(told(ana)), told(ben)) == (1, [])

    assert wait_out(room, clock).stage == Stage.ENDED
    clock.shift(40 * DAY)
    janitor.clear_empty_rooms()
    hers = browser_of(ana)
    reveal = seen_by(room, ana)
    assert (reveal.stage, reveal.elapsed_ms, reveal.players[1].name) == (Stage.REVIEW, 0, "Ben")
    assert reveal.me.rating.change == game.rating_steps.get(player=ana).change
    assert hers.get("/anytime/next/").url == room.get_absolute_url()
    summary = hers.post("/anytime/next/", {"seen": room.code}, follow=True).context["summary"]
    assert (summary.lots, summary.profit) == (1, game.record["result"]["true_value"] - price)
    assert not told(ana)
    assert waiting_for(ben).reveals


def test_no_bid_is_a_pass_and_nobody_is_away_gone_or_can_leave(ana, ben, clock):
    room = lots.deal(ana)
    lots.deal(ben)
    presence.page_opened(room.code, ben.pk)
    clock.shift(2 * DAY)
    presence.note_gone(room.code, [ana.pk, ben.pk])
    janitor.tidy_waiting_rooms()
    seating.leave(room.code, ben)
    assert wait_out(room, clock).phase == 2
    assert [(seat.seated, seat.is_away) for seat in room.seats.all()] == [(True, False)] * 2
    assert lock_in(room, ana, 1).phase == 2
    wait_out(room, clock)
    assert seen_by(room, ana).table.result.price == 1


def test_a_lot_with_no_rival_is_dropped_after_seven_days(ana, ben, clock):
    room = lock_in(lots.deal(ana), ana)
    clock.shift(7 * DAY)
    assert lots.deal(ben) != room
    advance(room.code)
    assert fresh(room).stage == Stage.ENDED
    assert not FinishedGame.objects.exists()
    assert told(ana) == ["An anytime lot of yours was dropped for want of a rival."]
    assert b"This lot was dropped" in browser_of(ana).get(room.get_absolute_url()).content


def test_an_outage_gives_an_hour_only_to_a_deadline_that_it_covered(ana, ben, clock):
    covered = lots.deal(ana) and lots.deal(ben)
    clock.shift(DAY)
    later = lots.deal(ana) and lots.deal(ben)
    clock.move_to(covered.due_at - HOUR)
    outages.note_web_is_up(timezone.now())
    clock.shift(3 * HOUR)
    advance(covered.code)
    outages.note_web_is_up(timezone.now())
    assert (fresh(covered).phase, fresh(covered).due_at) == (1, timezone.now() + HOUR)
    assert fresh(later).due_at == later.due_at


def test_five_a_day_and_fifteen_open_which_hold_no_other_seat(ana, clock):
    clock.move_to("2031-03-10 23:59 +0000")
    for wait in (timedelta(minutes=1), DAY, DAY):
        assert len({lots.deal(ana) for _ in range(5)}) == 5
        with refused("daily_lots"):
            lots.deal(ana)
        lifecycle.quick_join("auction", ana)
        clock.shift(wait)
    with refused("open_lots"):
        lots.deal(ana)
    lifecycle.create_room("auction", Kind.PRIVATE, ana)
    assert lifecycle.rooms_of(ana).count() == 2
    with refused("sign_up_first"):
        lots.deal(guest())


def test_the_rival_met_least_lately_comes_first_and_nobody_else_can_sit(ana, ben, clock):
    cy, di, blocker = member(), member(), member()
    for rival in (cy, ben):
        lots.open_lot([ana, rival])
        clock.shift(HOUR)
    clock.shift(DAY)
    waiting = {rival: lots.open_lot([rival]) for rival in (ana, blocker, ben, cy, di)}
    block(blocker, ana)
    assert [lots.deal(ana) for _ in range(3)] == [waiting[di], waiting[cy], waiting[ben]]
    assert lots.deal(ana) not in waiting.values()
    with refused("not_invited"):
        seating.join(waiting[ana].code, ben)


@pytest.mark.parametrize("remove", [removal.ban, lambda player: removal.delete_user(player.user)])
def test_someone_who_is_removed_keeps_their_bid_and_then_passes(
    remove, ana, ben, django_capture_on_commit_callbacks
):
    shared = lots.deal(ana) and lots.deal(ben)
    alone = lots.deal(ana)
    lock_in(shared, ana)
    with django_capture_on_commit_callbacks(execute=True):
        remove(ana)
    assert fresh(alone).stage == Stage.ENDED
    assert lock_in(shared, ben).phase == 2
    assert lock_in(shared, ben).stage == Stage.REVIEW
    assert seen_by(shared, ben).table.result.winner == 1
    assert browser_of(ben).post("/anytime/next/", {"seen": shared.code}, follow=True).status_code == 200


def test_the_page_takes_no_more_queries_with_more_lots(ana, ben):
    hers, counts = browser_of(ana), []
    for rounds in (1, 4):
        for _ in range(rounds):
            room = lots.open_lot([ana, ben])
            lock_in(room, ana, 1), lock_in(room, ben, 0)
            lots.note_reveal_seen(ana, room.code)
            lots.open_lot([ana, ben])
        hers.get("/anytime/")
        with CaptureQueriesContext(connection) as queries:
            assert b"Latest results" in hers.get("/anytime/").content
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.postgres
def test_people_who_ask_together_meet_and_one_member_cannot_pass_the_limit(transactional_db):
    members = [member() for _ in range(4)]
    race(*[lambda each=each: lots.deal(each) for each in members])
    assert (Room.objects.count(), Hand.objects.filter(rival=None).count()) == (2, 0)
    answers = race(*[lambda: lots.deal(members[0])] * 6)
    assert sum(isinstance(answer, Refusal) for answer in answers) == 2
