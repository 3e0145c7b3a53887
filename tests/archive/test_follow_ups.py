"""The queue of work after a game, with kinds of work made up for the purpose."""

import time
from datetime import timedelta
from math import inf

import pytest
from django.db import connection
from django.utils import timezone

from games.archive import follow_ups
from games.archive.follow_ups import Kind
from games.archive.models import FinishedGame, FollowUp
from games.markets.samples import load_samples
from games.rooms.deadlines import in_active_play
from games.staff.permissions import staff_group
from tests.study.games import public_lot, words
from tests.support.play import member, private_room


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def no_kinds(db, monkeypatch):
    load_samples()
    monkeypatch.setattr(follow_ups, "_kinds", {})


def register(key, handle, **more):
    follow_ups.register(Kind(key, handle, **{"is_wanted": lambda game: True} | more))


def play(lots=1):
    played = [public_lot(member(), member()).pk for _ in range(lots)]
    FinishedGame.objects.update(number=1)
    return played


def count_up(game):
    FinishedGame.objects.filter(pk=game.pk).update(number=game.number + 1)


def time_passes():
    FollowUp.objects.update(due_at=timezone.now())


def test_wanted_work_is_queued_with_the_game_and_done_once_oldest_first():
    done = []
    register("wanted", done.append, prepare=lambda game: game.pk)
    register("unwanted", done.append, is_wanted=lambda game: False)
    lots = play(3)
    assert list(FollowUp.objects.values_list("kind", flat=True)) == ["wanted"] * 3
    for _ in range(2):
        follow_ups.work(inf)
    assert done == lots
    assert not FollowUp.objects.exists()


@pytest.mark.parametrize(
    ("spare_rooms", "lots", "waited", "pauses"), [(0, 3, 0, 1), (1, 3, 0, 0), (0, 2, 0, 0), (0, 4, 2, 0)]
)
def test_a_half_full_site_leaves_its_work_until_a_rush_is_over_or_it_has_waited_too_long(
    settings, monkeypatch, spare_rooms, lots, waited, pauses
):
    def pause(seconds):
        assert FollowUp.objects.count() == lots
        slept.append(seconds)
        FollowUp.objects.update(due_at=timezone.now() - follow_ups.RUSH)

    register("count", count_up)
    first, *_ = play(lots)
    private_room(member(), member())
    settings.MOST_ROOMS, slept = 2 * in_active_play(timezone.now()).count() + spare_rooms, []
    monkeypatch.setattr(follow_ups, "RUSH", timedelta(seconds=30))
    monkeypatch.setattr(follow_ups, "RUSH_PIECES", 2)
    monkeypatch.setattr(follow_ups, "sleep", pause)
    FollowUp.objects.filter(game=first).update(due_at=timezone.now() - timedelta(minutes=waited))
    follow_ups.work(inf)
    assert len(slept) == pauses
    assert not FollowUp.objects.exists()


def test_work_that_fails_is_undone_blocks_nothing_and_waits_longer_each_time():
    def fail_on_the_first(game):
        count_up(game)
        if game.pk == bad:
            raise ValueError("No good")

    register("count", fail_on_the_first)
    bad, good = play(2)
    waits = []
    for _ in range(11):
        time_passes()
        follow_ups.work(inf)
        waits.append(round((FollowUp.objects.get().due_at - timezone.now()) / timedelta(seconds=10)) * 10)
    assert waits == [10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600]
    assert dict(FinishedGame.objects.values_list("pk", "number")) == {bad: 1, good: 2}
    assert FollowUp.objects.failing().get().error == "ValueError: No good"


def test_work_whose_process_is_killed_lets_the_rest_go_first_and_is_then_done_once():
    def die_once(game):
        count_up(game)
        if deaths:
            raise deaths.pop()

    deaths = [Killed()]
    register("count", die_once)
    first, second = play(2)
    with pytest.raises(Killed):
        follow_ups.work(inf)
    follow_ups.work(inf)
    assert dict(FinishedGame.objects.values_list("pk", "number")) == {first: 1, second: 2}
    time_passes()
    follow_ups.work(inf)
    assert dict(FinishedGame.objects.values_list("pk", "number")) == {first: 2, second: 2}


def test_an_attempt_that_is_overtaken_by_its_retry_does_nothing():
    def be_overtaken(game):
        if FollowUp.objects.get().attempts == 1:
            time_passes()
            follow_ups.work(inf)
        return game.pk

    done = []
    register("slow", done.append, prepare=be_overtaken)
    lots = play()
    follow_ups.work(inf)
    assert done == lots


def test_preparing_holds_no_transaction_of_the_queues():
    depths = []
    register("slow", depths.append, prepare=lambda game: len(connection.atomic_blocks))
    play()
    follow_ups.work(inf)
    assert depths == [len(connection.atomic_blocks)]


def test_a_backlog_of_slow_work_does_not_hold_up_quick_work(monkeypatch):
    done = []
    monkeypatch.setattr(follow_ups, "monotonic", lambda: time.monotonic() + 1000 * done.count("slow"))
    register("slow", lambda game: done.append("slow"))
    register("quick", lambda game: done.append("quick"))
    play(3)
    follow_ups.work(inf)
    assert done == ["slow", "quick", "quick", "quick", "slow", "slow"]


def test_an_empty_queue_costs_one_read(django_assert_num_queries):
    register("one", count_up)
    register("two", count_up)
    with django_assert_num_queries(1):
        follow_ups.work()


def test_staff_see_failing_work_and_can_have_it_tried_again_at_once(client):
    faults = [ValueError("<b>No good</b>")]

    def fail_once(game):
        if faults:
            raise faults.pop()

    register("fragile", fail_once)
    play()
    follow_ups.work(inf)
    user = member().user
    user.is_staff = True
    user.save()
    user.groups.add(staff_group())
    client.force_login(user)
    assert "1 is failing" in words(client.get("/admin/"))
    page = "/admin/archive/followup/?state=failing"
    assert "ValueError: &lt;b&gt;No good" in client.get(page).text
    client.post(page, {"action": "retry", "_selected_action": [FollowUp.objects.get().pk]})
    follow_ups.work(inf)
    assert not FollowUp.objects.exists()
    assert "failing" not in words(client.get("/admin/"))
