"""Work that the second release had flagged and not done is done by the queue."""

from importlib import import_module
from uuid import UUID

from django.apps import apps

from games.archive.models import FinishedGame, FollowUp
from games.arena.models import Competition
from games.study.grading import graders
from games.study.models import Review
from games.training.models import Mistake
from leaderboards.models import PUBLIC_POOLS, RatingStep
from tests.support.follow_ups import drain
from tests.upgrade import second_release

RELEASE = second_release


def queued(kind):
    return set(FollowUp.objects.filter(kind=kind).values_list("game", flat=True))


def flagged(flag):
    return {UUID(row["id"]) for row in RELEASE.rows("archive.FinishedGame") if row[flag]}


def test_only_unrated_lots_are_queued_for_rating_and_then_every_public_lot_has_its_steps():
    public = set(FinishedGame.objects.filter(pool__in=PUBLIC_POOLS).values_list("pk", flat=True))
    assert queued("rating") == flagged("needs_rating") & public
    drain("rating", "rating replay")
    assert set(RatingStep.objects.values_list("game", flat=True)) == public


def test_every_review_and_appraisal_comes_back_from_todays_graders():
    drain("late grades")
    graded = set(Review.objects.values_list("finished", flat=True))
    people = FinishedGame.objects.filter(seats__player__kind="person", seats__player__anonymised_at=None)
    assert flagged("needs_grading") & set(people.values_list("pk", flat=True)) <= graded
    assert {row["id"] for row in RELEASE.rows("study.Review")} <= set(
        Review.objects.values_list("pk", flat=True)
    )
    for review in Review.objects.exclude(player__kind="bot"):
        assert review.version == graders.get(review.game).version
    assert Review.objects.filter(game="auction").exclude(skill=0).exists()


def test_games_that_nobody_had_searched_give_their_mistakes():
    dee = RELEASE.player("dee")
    assert flagged("needs_grading") & queued("mistakes")
    before = set(dee.mistakes.all())
    drain("mistakes")
    assert before <= set(dee.mistakes.all())
    assert Mistake.objects.count() > len(RELEASE.rows("training.Mistake"))


def test_a_competition_with_unranked_deals_is_queued_and_ranked():
    competition = RELEASE.competition("running")
    Competition.objects.filter(pk=competition.pk).update(deals_ranked=0, standings=[])
    import_module("games.arena.migrations.0004_queue_standings").queue_standings(apps, None)
    assert len(queued("standings")) == 1
    drain("standings")
    competition.refresh_from_db()
    assert competition.deals_ranked == competition.deals_played and competition.standings
