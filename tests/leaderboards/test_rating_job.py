from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db.models import F

from accounts.agents import new_agent
from games.archive import follow_ups
from games.archive.models import FollowUp
from leaderboards.models import Band, Meeting, Rating, RatingStep
from leaderboards.ratings import steps, updating
from leaderboards.ratings.reading import RatingList
from tests.leaderboards.rated import everything, finish, points
from tests.leaderboards.scoring import NOON, member, strike_lot
from tests.support.racing import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [member(name) for name in ("Ana", "Bea", "Cal", "Dov", "Eli")]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(updating, "GAMES_AT_A_TIME", 3)


def season(people, lots=14):
    """Some of the lots end at the same instant."""
    rng = Random(1)
    return [
        finish(
            *rng.sample(people, rng.randint(2, 4)),
            price=rng.randrange(270_00, 330_00),
            at=NOON + timedelta(hours=number * 2 // 3),
        )
        for number in range(lots)
    ]


def do_one(kind):
    follow_ups._attempt(follow_ups._claim(kind))


def from_scratch():
    for model in (Rating, RatingStep, Meeting):
        model.objects.all().delete()
    updating.rebuild()
    return everything()


def test_a_good_price_takes_points_from_the_rival_once(people):
    ana, bea = people[:2]
    finish(ana, bea)
    mine, theirs = points(ana, bea)
    assert mine - 1500 == 1500 - theirs > 0
    assert points(ana, bea) == [mine, theirs]
    assert not FollowUp.objects.filter(kind="rating").exists()


def test_each_lot_builds_on_the_pairs_last_meeting(people):
    ana, bea, cal = people[:3]
    for rivals in ([bea, cal], [bea], [cal, bea]):
        finish(ana, *rivals)
        points()
    assert [each.number for each in Meeting.objects.filter(first=ana, second=bea).order_by("at")] == [1, 2, 3]
    assert Meeting.objects.filter(first=bea, second=cal).latest("at").familiarity == pytest.approx(2 - 1 / 30)


def test_practice_lots_move_nothing(people):
    finish(*people[:2], pool="practice")
    assert points(*people[:2]) == [None, None]
    assert not FollowUp.objects.filter(kind="rating").exists()


def test_a_job_that_dies_part_way_loses_nothing_and_repeats_nothing(people, small_batches, monkeypatch):
    season(people)
    save, saves = steps.Run.save, []

    def die_after_every_other_save(*args):
        saves.append(save(*args))
        if len(saves) % 2:
            raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(steps.Run, "save", die_after_every_other_save)
        for _ in range(4):
            with pytest.raises(SystemExit):
                everything()
            FollowUp.objects.update(due_at=F("queued_at"), attempts=0)
    assert everything() == from_scratch()


def test_a_lot_that_is_stored_late_is_rated_in_its_own_place(people, small_batches):
    season(people)
    before = everything()
    finish(*people[:2], at=NOON + timedelta(minutes=90))
    assert before != everything() == from_scratch()


def test_a_strike_leaves_ratings_as_if_the_lot_had_not_been_played(people, small_batches):
    season(people)
    honest = points(*people)
    rigged = finish(*people[:2], price=1, contested=False, at=NOON + timedelta(minutes=30))
    assert points(*people) != honest
    strike_lot(rigged.pk, "Rigged")
    assert points(*people) == honest
    assert everything() == from_scratch()


def test_new_lots_are_rated_at_once_during_a_replay(people, small_batches):
    games = season(people)
    everything()
    strike_lot(games[0].pk, "Rigged")
    for kind in ("rating", "rating replay"):
        do_one(kind)
    latest = finish(*people[:2], at=NOON + timedelta(days=1))
    do_one("rating")
    assert FollowUp.objects.filter(kind="rating replay").exists()
    assert str(Rating.objects.get(player=people[0]).last_game_id) == latest.pk
    assert everything() == from_scratch()


def test_the_command_repairs_ratings(people):
    season(people)
    right = everything()
    Rating.objects.filter(player=people[0]).update(points=9000)
    RatingStep.objects.update(value=0)
    call_command("rebuild_ratings", stdout=(output := StringIO()))
    assert output.getvalue() == "5 ratings rebuilt, and 1 changed.\n"
    assert everything() == right


def test_an_uncontested_gain_past_the_allowance_moves_nothing(people):
    ana, bea = people[:2]
    for minute in range(11):
        finish(ana, bea, price=1, contested=False, at=NOON + timedelta(minutes=minute))
    points()
    assert [(rating.lots, rating.last_change) for rating in Rating.objects.all()] == [(10, None)] * 2


def test_agents_of_one_owner_are_not_rated_together_even_after_the_owner_leaves(people):
    ana, bea = people[:2]
    agents = [new_agent(owner.user, name)[0] for owner, name in ((ana, "One"), (ana, "Two"), (bea, "Three"))]
    finish(*agents, pool="agents")
    ana.user.delete()
    assert points(*agents)[:2] == [1500, 1500]
    assert points(agents[2])[0] != 1500


def test_a_player_is_listed_once_established_and_while_active(people, time_machine):
    time_machine.move_to(NOON + timedelta(hours=1))
    ana, *rivals = people
    for number in range(24):
        for rival in rivals[:3]:
            finish(ana, rival, at=NOON + timedelta(minutes=number, seconds=rival.pk % 60))
    points()

    def listed(days):
        return [line.player for line in RatingList("ranked", NOON + timedelta(days=days)).page().lines]

    assert (listed(1), listed(31)) == ([ana], [])
    time_machine.move_to(NOON + timedelta(days=31))
    updating.unlist_inactive_players()
    assert not Rating.objects.exclude(listed_until=None).exists()
    assert not Band.objects.filter(figure="points").exclude(players=0).exists()
    [later] = RatingList("ranked", NOON + timedelta(days=200)).lines_of([ana])
    assert (later.rank, later.provisional) == (None, True)


@pytest.mark.django_db(transaction=True)
def test_jobs_a_strike_and_a_rebuild_can_all_run_at_once(people, small_batches):
    games = season(people)
    race(everything, everything, updating.rebuild, lambda: strike_lot(games[1].pk, "Rigged"))
    assert everything() == from_scratch()
