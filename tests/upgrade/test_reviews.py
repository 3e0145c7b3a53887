from django.utils.html import strip_tags

from games.archive.models import FinishedGame
from games.study.models import Review
from games.study.reviews import grade_recent_games
from tests.upgrade import release


def test_a_released_game_is_graded_when_it_is_opened(client):
    ana = release.player("ana")
    game = FinishedGame.objects.filter(game="auction", seats__player=ana).first()
    client.force_login(ana.user)
    assert "% accuracy" in " ".join(strip_tags(client.get(game.get_absolute_url()).text).split())
    assert [review.finished for review in ana.reviews.all()] == [game]


def test_the_job_works_through_every_released_game(caplog):
    for _ in FinishedGame.objects.all():
        grade_recent_games()
    assert not FinishedGame.objects.filter(needs_grading=True).exists()
    assert set(Review.objects.values_list("game", flat=True)) == {"auction", "books", "tickets"}
    assert "could not be graded" not in caplog.text
