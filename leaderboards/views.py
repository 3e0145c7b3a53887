from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from accounts.visitors import current_player
from leaderboards import boards
from leaderboards.ledger import UNCONTESTED_GAINS_A_DAY
from leaderboards.models import Pool
from leaderboards.periods import CAREER, Period

PODIUM_PLACES = 3
MONTHS_OF_CHAMPIONS = 12


def this_month(request: HttpRequest) -> HttpResponse:
    return _board(request, Period.this_month())


def career(request: HttpRequest) -> HttpResponse:
    return _board(request, CAREER)


def month(request: HttpRequest, year: str, month: str) -> HttpResponse:
    try:
        period = Period.month(int(year), int(month))
    except ValueError:
        raise Http404("There is no such month.") from None
    return _board(request, period)


def _board(request: HttpRequest, period: Period) -> HttpResponse:
    pool = (request.GET.get("pool") or Pool.RANKED).lower()
    if pool not in Pool.values:
        raise Http404("There is no such pool.")
    page = boards.board_page(pool, period, _page_number(request))
    mine = boards.lines_of(_my_players(request), pool, period)
    shown = {line.player for line in page.lines}
    off_page = [line for line in mine if line.player not in shown]
    above = [line for line in off_page if page.lines and line.profit > page.lines[0].profit]
    now, champions = Period.this_month(), boards.champions(pool)
    context = {
        "pool": Pool(pool),
        "pools": list(Pool),
        "period": period,
        "this_month": now,
        "earlier": next((month for month in champions if month < period), None),
        "later": min([now, *(month for month in champions if month > period)]) if period.is_over else None,
        "is_future": period > now,
        "page": page,
        "podium": page.lines[:PODIUM_PLACES] if page.number == 1 else [],
        "my_players": [line.player for line in mine],
        "best": mine[0] if mine else None,
        "best_page": boards.page_of(mine[0]) if mine and mine[0].listed else None,
        "mine_above": above,
        "mine_below": [line for line in off_page if line not in above],
        "winners": champions.get(period),
        "champions": list(champions.items())[:MONTHS_OF_CHAMPIONS],
        "elsewhere": None if page.lines else boards.nearest_with_players(pool, period),
        "uncontested_gains": UNCONTESTED_GAINS_A_DAY,
    }
    return render(request, "leaderboards/board.html", context)


def _page_number(request: HttpRequest) -> int:
    try:
        return int(request.GET.get("page", 1))
    except ValueError:
        return 1


def _my_players(request: HttpRequest) -> list[Player]:
    player = current_player(request)
    return list(player.household()) if player else []
