from django.core.paginator import Paginator
from django.db.models import F
from django.db.models.functions import Abs
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.markets.catalogue import Shelf, shelves
from games.markets.models import Market, MarketQuerySet

PAGE_SIZE = 24


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Prices alone. Nothing here depends on which markets a table has been dealt."""
    in_play = shelves()
    wanted = request.GET.get("category", in_play[0].category).casefold()
    shelf = next((shelf for shelf in in_play if shelf.category.casefold() == wanted), None)
    if shelf is None:
        return redirect("markets:index")
    page = Paginator(_biggest_moves_first(shelf), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "markets/index.html", {"shelves": in_play, "shelf": shelf, "page": page})


def _biggest_moves_first(shelf: Shelf) -> list[Market] | MarketQuerySet:
    if shelf.unsaved:
        return sorted(shelf.unsaved, key=lambda market: -abs(market.move))
    return shelf.stored().order_by(Abs(F("current") - F("earlier")).desc(), "key")
