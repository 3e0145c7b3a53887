from django.utils.html import strip_tags

from games.archive.models import FinishedGame, FollowUp
from games.study.models import Review
from tests.support.follow_ups import drain
from tests.upgrade import release


def test_a_released_game_is_graded_when_it_is_opened(client):
    ana = release.player("ana")
    game = FinishedGame.objects.filter(game="auction", seats__player=ana).first()
    client.force_login(ana.user)
    assert "% accuracy" in " ".join(strip_tags(client.get(game.get_absolute_url()).text).split())
    assert [review.finished for review in ana.reviews.all()] == [game]


def test_the_job_works_through_every_released_game():
    drain()
    assert not FollowUp.objects.exists()
    assert set(Review.objects.values_list("game", flat=True)) == {"auction", "books", "tickets"}
