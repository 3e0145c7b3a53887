"""The trainer's list at /ratings/."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.visitors import current_player
from games.training import elo, ratings
from games.training.models import Trainee

LISTED = 100
ACTIVE_DAYS = 30


def ranking(request: HttpRequest) -> HttpResponse:
    listed = Trainee.objects.filter(
        attempts__gte=elo.ESTABLISHED_AFTER,
        rated_at__gte=timezone.now() - timedelta(days=ACTIVE_DAYS),
        player__signed_up_at__isnull=False,
        player__banned_at=None,
    )
    best = list(listed.select_related("player").order_by("-rating")[:LISTED])
    player = current_player(request)
    me = ratings.trainee_of(player.pk if player else None)
    rows = [(1 + sum(round(other.rating) > round(each.rating) for other in best), each) for each in best]
    if me.attempts and me not in best and listed.filter(pk=me.pk).exists():
        rows.append((1 + listed.filter(rating__gte=round(me.rating) + 0.5).count(), me))
    context = {
        "label": "Puzzles",
        "rows": rows,
        "me": me,
        "established": elo.ESTABLISHED_AFTER,
        "active_days": ACTIVE_DAYS,
    }
    return render(request, "training/ranking.html", context)
