"""How a player's lots in one room went, with the way to each review."""

from statistics import fmean

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.archive.access import visible_to
from games.archive.models import FinishedSeat
from games.auction.screen import LOTS_IN_A_SET
from games.rules.room import MAX_ROUNDS
from games.study.models import Review
from games.study.reviews import review_of

# From this accuracy up, a player has more to gain from better rivals than from a review.
SOUND_ACCURACY = 85


def _my_lots(request: HttpRequest, code: str) -> QuerySet[FinishedSeat]:
    """The latest first."""
    if not (player := current_player(request)):
        raise Http404
    games = visible_to(player).filter(room=code, game="auction")
    return player.finished_seats.filter(game__in=games).select_related("game").order_by("-game__number")


@require_safe
@never_cache
def reviews(request: HttpRequest, code: str) -> HttpResponse:
    if not (seats := list(_my_lots(request, code).defer("game__record_json")[:MAX_ROUNDS])[::-1]):
        raise Http404
    graded = Review.objects.filter(player=seats[0].player_id, finished__in=[seat.game_id for seat in seats])
    accuracies = dict(graded.values_list("finished", "accuracy"))
    lots = [(seat, accuracies.get(seat.game_id)) for seat in seats]
    return render(request, "auction/reviews.html", {"lots": lots, "code": code})


@require_safe
@never_cache
def five_lots(request: HttpRequest, code: str, last: int) -> HttpResponse:
    """The summary at a practice table, which its page fetches. The newest lot may have to be graded now."""
    if not (seats := list(_my_lots(request, code).filter(game__number__lte=last)[:LOTS_IN_A_SET])):
        raise Http404
    found = (review_of(seat.game, seat.seat) for seat in seats)
    graded = [review for review in found if review and review.accuracy is not None]
    accuracy = fmean(review.accuracy or 0 for review in graded) if graded else None
    needs_work = accuracy is not None and accuracy < SOUND_ACCURACY
    context = {
        "code": code,
        "played": len(seats),
        "won": sum(seat.place == 1 for seat in seats),
        "profit": sum(seat.score for seat in seats),
        "accuracy": accuracy,
        "costliest": max(graded, key=lambda review: review.cost) if needs_work else None,
    }
    return render(request, "auction/five_lots.html", context)
