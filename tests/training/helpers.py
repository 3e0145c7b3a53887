"""Plays the trainer through its own pages, as htmx does."""

from django.test import Client

from games.training.answers import Choices
from games.training.models import Attempt, Run


def visitor(player=None):
    client = Client(headers={"HX-Request": "true"})
    if player:
        client.force_login(player.user)
    return client


def best_answer(attempt):
    return f"{attempt.judge(attempt.question().answer.low).best:g}"


def wrong_answer(attempt):
    field = attempt.question().answer
    candidates = range(len(field.choices)) if isinstance(field, Choices) else (field.low, field.high)
    return next(str(each) for each in candidates if not attempt.judge(each).correct)


def open_attempt():
    return Attempt.objects.filter(answered_at=None).latest("pk")


def send(client, attempt, typed):
    return client.post(f"/train/runs/{attempt.run_id}/{attempt.number}/answer/", {"answer": typed})


def play(client, *results):
    """Answer the newest puzzle right or wrong for each result, and go on to the next. Gives the last page."""
    for is_right in results:
        attempt = open_attempt()
        send(client, attempt, best_answer(attempt) if is_right else wrong_answer(attempt))
        response = client.post(f"/train/runs/{attempt.run_id}/next/")
    return response.text


def step(client, **form):
    """Take one step in the newest exercise."""
    run = Run.objects.latest("pk")
    return client.post(f"/train/{run.mode}/{run.pk}/{run.answered}/", form)
