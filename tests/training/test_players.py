"""A player's training through sign-up, login and deletion, and where others see it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.guests import clear_abandoned
from accounts.models import Player
from games.staff.permissions import staff_group
from games.training import lessons
from games.training.models import Attempt, Run, Strength, Trainee
from tests.support.play import guest, member
from tests.training.helpers import play, visitor

pytestmark = pytest.mark.django_db
PASSWORD = "a long and odd phrase"


def train(client, *results):
    for path in ("lessons/edge", "daily", "puzzles"):
        client.post(f"/train/{path}/")
        play(client, *results)
    return client


def log_in(client, player):
    player.user.set_password(PASSWORD)
    player.user.save()
    client.post("/accounts/login/", {"login": player.user.username, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(player.user_id)


def test_a_guest_who_signs_up_keeps_everything():
    client = train(visitor(), True)
    before = Trainee.objects.values().get()
    client.post("/accounts/signup/", {"name": "Ada", "email": "ada@example.test", "password1": PASSWORD})
    assert Trainee.objects.values().get(player__user__isnull=False) == before
    assert Run.objects.filter(player__name="Ada").count() == 3


def test_a_guest_who_logs_in_brings_their_training_to_an_account_that_has_none():
    player, client = member(), train(visitor(), True, True, True)
    rating = Trainee.objects.get().rating
    log_in(client, player)
    assert Trainee.objects.get(player=player).rating == rating
    assert {*Run.objects.values_list("player"), *Strength.objects.values_list("player")} == {(player.pk,)}
    assert lessons.progress([player.pk])[player.pk, "edge"].completed_at


def test_an_account_keeps_its_own_rating_and_its_one_daily_try():
    player = member()
    train(visitor(player), False)
    rating = Trainee.objects.get().rating
    log_in(train(visitor(), True, True, True), player)
    assert list(Trainee.objects.values_list("player", "rating")) == [(player.pk, rating)]
    assert Run.objects.get(mode="daily").solved == 0
    assert lessons.progress([player.pk])[player.pk, "edge"].completed_at
    assert not Run.objects.exclude(player=player).exists()


def test_a_deleted_account_and_an_abandoned_guest_leave_nothing():
    player = member()
    train(visitor(player), True)
    train(visitor(), True)
    player.user.delete()
    Player.objects.update(seen_at=timezone.now() - timedelta(days=100))
    clear_abandoned()
    assert not any(model.objects.exists() for model in (Trainee, Strength, Run, Attempt))


def test_the_list_has_established_active_registered_players(monkeypatch):
    now, players = timezone.now(), {name: member(name) for name in ("Ada", "Bob", "Cyd", "New", "Away")}
    for name, rating in {"Ada": 1500, "Bob": 1600, "Cyd": 1200, "New": 1900, "Away": 1900}.items():
        rated_at = now - timedelta(days=31 if name == "Away" else 1)
        Trainee.objects.create(
            player=players[name], rating=rating, attempts=29 + (name != "New"), rated_at=rated_at
        )
    Trainee.objects.create(player=guest(), rating=2000, attempts=50, rated_at=now)
    monkeypatch.setattr("games.training.views.ranking.LISTED", 1)
    rows = visitor(players["Cyd"]).get("/train/ratings/").context["rows"]
    assert [(rank, trainee.player.name) for rank, trainee in rows] == [(1, "Bob"), (3, "Cyd")]
    assert 'href="/train/ratings/"' in Client().get("/ratings/").text


def test_staff_can_read_the_trainer_but_see_no_puzzle():
    train(visitor(), True).post("/train/ladder/", {"variant": "novice"})
    user = member().user
    user.is_staff = True
    user.save()
    user.groups.add(staff_group())
    client = Client()
    client.force_login(user)
    for model in ("trainee", "difficulty", "run", "attempt", "mistake"):
        assert client.get(f"/admin/training/{model}/?q=a").status_code == 200
    pages = [
        f"/admin/training/{model._meta.model_name}/{model.objects.latest('pk').pk}/change/"
        for model in (Run, Attempt)
    ]
    Run.objects.update(state={"cards": "SECRET"})
    Attempt.objects.update(puzzle={"cards": "SECRET"}, answer=123456)
    for page in map(client.get, pages):
        assert page.status_code == 200 and "SECRET" not in page.text and "123456" not in page.text
