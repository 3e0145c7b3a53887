"""Fairness: an attempt counts once, and nothing of its answer is sent before it."""

from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.removal import ban
from games.training import attempts, catalogue, elo
from games.training.models import Attempt, Difficulty, Run, Strength, Trainee
from games.training.modes.puzzles import Puzzles
from tests.support.play import member
from tests.support.racing import race
from tests.training.helpers import best_answer, open_attempt, play, send, visitor, wrong_answer

pytestmark = pytest.mark.django_db


def test_looking_makes_no_guest_and_playing_does():
    client = Client()
    pages = ["", "puzzles/", "sprint/", "daily/", "mistakes/", "ladder/", "market/"]
    for path in [f"/train/{page}" for page in pages] + [
        each.get_absolute_url() for each in catalogue.lessons().values()
    ]:
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()
    assert client.post("/train/puzzles/").url == "/train/puzzles/"
    assert open_attempt().run.player.is_guest


@pytest.mark.parametrize("path", ["puzzles/nothing/", "puzzles/auction-worth/?hard=1", "lessons/no/", "no/"])
def test_what_does_not_exist_is_not_found(path):
    assert visitor().post(f"/train/{path}").status_code == 404


def test_an_answer_moves_the_players_rating_the_themes_and_the_puzzles():
    player = member()
    Trainee.objects.create(player=player, attempts=elo.ESTABLISHED_AFTER)
    client = visitor(player)
    client.post("/train/puzzles/")
    attempt = open_attempt()
    assert "Right!" in send(client, attempt, best_answer(attempt)).text
    assert Trainee.objects.get().rating > elo.FIRST_RATING
    assert Strength.objects.get(kind=attempt.kind).offset > 0
    assert Difficulty.objects.get().rating < attempt.puzzle_kind.levels[attempt.level]


def test_the_first_answer_stands_whatever_is_sent_after_it():
    client = visitor()
    client.post("/train/puzzles/")
    attempt = open_attempt()
    send(client, attempt, wrong_answer(attempt))
    rating = Trainee.objects.get().rating
    assert "Not this time" in send(client, attempt, best_answer(attempt)).text
    assert "Not this time" in client.get("/train/puzzles/").text
    assert list(Trainee.objects.values_list("rating", "attempts", "solved")) == [(rating, 1, 0)]


def test_a_puzzle_cannot_be_skipped_by_reloading_starting_again_or_asking_for_the_next():
    client = visitor()
    client.post("/train/puzzles/")
    attempt = open_attempt()
    client.get("/train/puzzles/")
    client.post("/train/puzzles/")
    client.post(f"/train/runs/{attempt.run_id}/next/")
    assert client.post(f"/train/runs/{attempt.run_id}/stop/").headers["HX-Redirect"] == "/train/"
    assert list(Attempt.objects.all()) == [attempt]


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_make_one_run_one_puzzle_and_one_answer():
    player, now = member(), timezone.now()
    race(*[partial(attempts.start, player, Puzzles(), now)] * 3)
    attempt = Attempt.objects.get()
    typed = best_answer(attempt), wrong_answer(attempt), best_answer(attempt)
    copies = [Attempt.objects.select_related("run").get() for _ in typed]
    race(*(partial(attempts.answer, copy, each, now) for copy, each in zip(copies, typed, strict=True)))
    assert (Run.objects.get().answered, Trainee.objects.get().attempts) == (1, 1)
    assert {copy.correct for copy in copies} == {Attempt.objects.get().correct}


def test_a_bad_number_is_explained_and_costs_no_try():
    client = visitor()
    client.post("/train/puzzles/books-worth/")
    attempt = open_attempt()
    response = send(client, attempt, "<b>lots</b>")
    assert (response.text, response["HX-Retarget"]) == (
        "The price must be a number from 0 to 100.",
        "#problem",
    )
    assert "Right!" in send(client, attempt, best_answer(attempt)).text


@pytest.mark.parametrize("key", catalogue.kinds())
def test_the_answer_is_not_even_worked_out_before_the_attempt(key, monkeypatch):
    monkeypatch.setattr(type(catalogue.kinds()[key]), "judge", None)
    client = visitor()
    assert 'name="answer"' in client.post(f"/train/puzzles/{key}/").text
    assert client.get(f"/train/runs/{open_attempt().run_id}/1/").status_code == 404


def test_nobody_else_can_answer_or_read_my_puzzle():
    mine, theirs = visitor(), visitor(member())
    mine.post("/train/puzzles/")
    attempt = open_attempt()
    for stranger in (theirs, visitor()):
        assert send(stranger, attempt, best_answer(attempt))["HX-Redirect"] == "/train/"
    assert Run.objects.get().answered == 0
    play(mine, True)
    review = f"/train/runs/{attempt.run_id}/1/"
    assert (mine.get(review).status_code, theirs.get(review).status_code) == (200, 404)


def test_a_banned_player_cannot_train():
    player = member()
    client = visitor(player)
    client.post("/train/puzzles/")
    ban(player)
    assert "banned" in send(client, open_attempt(), "0").text


def test_a_guest_has_a_daily_limit_and_a_member_a_larger_one(settings):
    settings.GUEST_PUZZLES_PER_DAY = 2
    guest = visitor()
    guest.post("/train/puzzles/")
    assert "Sign up" in play(guest, True, True)
    for path in ("sprint", "market"):
        assert "Sign up" in guest.post(f"/train/{path}/", {"variant": "open"}).text
    assert (Run.objects.count(), Attempt.objects.count()) == (1, 2)
    registered = visitor(member())
    registered.post("/train/puzzles/")
    assert 'name="answer"' in play(registered, True, True)


def test_hard_mode_serves_only_puzzles_with_cards_to_hide_and_rates_them_apart():
    client = visitor()
    pages = [client.post("/train/puzzles/?hard=1").text, *(play(client, True) for _ in range(5))]
    assert all(
        "data-flash" in page and 'class="turned"' not in page and 'class="deck"' not in page for page in pages
    )
    assert set(Difficulty.objects.values_list("hard", flat=True)) == {True}


def test_the_next_puzzle_takes_a_fixed_number_of_queries(django_assert_max_num_queries):
    client = visitor(member())
    client.post("/train/puzzles/")
    play(client, True, False, True)
    attempt = open_attempt()
    send(client, attempt, best_answer(attempt))
    with django_assert_max_num_queries(20):
        client.post(f"/train/runs/{attempt.run_id}/next/")
