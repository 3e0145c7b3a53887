"""The trainer's front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.visitors import current_player
from games.rooms.game import all_games
from games.training import attempts, exercises, lessons, ratings
from games.training.modes import daily, mistakes, sprint

# A theme's bar is full at the top rating, and it is called strong or weak only after this many puzzles.
TOP_RATING = 2400
ENOUGH_TO_COMPARE = 5


@never_cache
def front(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), timezone.now()
    trainee = ratings.trainee_of(player.pk if player else None)
    themes = list(ratings.theme_ratings(trainee).values())
    compared = sorted((each for each in themes if each.attempts >= ENOUGH_TO_COMPARE), key=lambda t: t.rating)
    context = {
        "trainee": trainee,
        "path": lessons.path_of(player),
        "daily": attempts.latest_run(player, daily.Daily.current(player, now)),
        "streak": daily.streak(player, now),
        "sprint_best": sprint.personal_best(player),
        "mistakes": mistakes.tally(trainee.pk, now),
        "exercises": exercises.standings(player),
        "themes": themes,
        "top_rating": TOP_RATING,
        "weakest": compared[0] if len(compared) > 1 else None,
        "strongest": compared[-1] if len(compared) > 1 else None,
    }
    return render(request, "training/front.html", context)


@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    context = {"path": lessons.path_of(current_player(request)), "games": all_games()}
    return render(request, "training/learn.html", context)
