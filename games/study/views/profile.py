from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import dateformat
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player
from games.auction.career import CHART_POINTS, FEWEST_LOTS_FOR_A_TREND, Career, career_of
from games.auction.models import Hand
from games.auction.screen import brief
from games.polyzoa.models import Participant
from games.rooms.web import charts
from games.study import archive
from leaderboards import boards
from leaderboards.history import career_profit
from leaderboards.models import Pool
from leaderboards.periods import CAREER

GAMES_A_PAGE = 10
MOST_LABELS = 4


@require_safe
@cache_control(private=True)
def me(request: HttpRequest) -> HttpResponse:
    visitor = current_player(request)
    if visitor is None:
        return render(request, "study/profile/nobody.html")
    return _profile(request, visitor, visitor)


@require_safe
@cache_control(private=True)
def player(request: HttpRequest, player_id: int) -> HttpResponse:
    """Built-in bots, and deleted accounts, have no career to show."""
    shown = get_object_or_404(Player, pk=player_id)
    if shown.kind == Player.Kind.BOT or shown.anonymised_at:
        return render(request, "study/profile/none.html", {"player": shown})
    return _profile(request, shown, current_player(request))


def _profile(request: HttpRequest, player: Player, visitor: Player | None) -> HttpResponse:
    """A private game adds to no list or figure that an outsider sees."""
    lots = archive.visible_lots(visitor).filter(hands__player=player)
    tables = archive.visible_tables(visitor).filter(participants__player=player)
    career = career_of(player, lots)

    hands = Prefetch("hands", Hand.objects.select_related("player").order_by("seat"))
    participants = Prefetch("participants", Participant.objects.select_related("player").order_by("seat"))
    listed_lots = (
        lots.select_related("room", "appraisal").prefetch_related(hands).order_by("-revealed_at", "pk")
    )
    listed_tables = tables.select_related("room").prefetch_related(participants).order_by("-ended_at", "pk")
    context = {
        "player": player,
        "is_me": player == visitor,
        "agents": player.household().exclude(pk=player.pk).order_by("name"),
        "career": career,
        "luck_chart": _luck_chart(career),
        "lots_to_a_trend": FEWEST_LOTS_FOR_A_TREND - career.played,
        "pools": _pools(player),
        "finishes": boards.monthly_finishes(player),
        "lots": Paginator(listed_lots, GAMES_A_PAGE).get_page(request.GET.get("lots")),
        "tables": Paginator(listed_tables, GAMES_A_PAGE).get_page(request.GET.get("tables")),
    }
    return render(request, "study/profile/page.html", context)


def _pools(player: Player) -> list[dict[str, Any]]:
    pools = []
    for pool in Pool:
        if line := boards.player_line(player, pool, CAREER):
            points = career_profit(player, pool, CHART_POINTS)
            labels = ["Start", *_when([point.at for point in points])]
            profit = charts.Line("Profit", [0, *(point.profit for point in points)])
            pools.append({"line": line, "chart": _chart(f"{pool.label} profit over time", labels, [profit])})
    return pools


def _when(moments: Sequence[datetime]) -> list[str]:
    """Times, days or months: whichever tells these moments apart."""
    first, last = moments[0], moments[-1]
    pattern = "H:i" if first.date() == last.date() else "j M" if (last - first).days < 365 else "M Y"
    return [dateformat.format(moment, pattern) for moment in moments]


def _luck_chart(career: Career) -> charts.Chart:
    counts, skill, luck = zip(*career.running, strict=True)
    labels = [f"Lot {count:,}" if count else "Start" for count in counts]
    return _chart(
        "Skill and luck so far, lot by lot",
        labels,
        [charts.Line("Skill", skill, 0), charts.Line("Luck", luck, 1)],
    )


def _chart(title: str, labels: Sequence[str], lines: Sequence[charts.Line]) -> charts.Chart:
    chart = charts.line_chart(title, labels, lines, lambda cents: brief(round(cents)))
    # These labels are wide, so a phone has room for few.
    return replace(chart, labels=chart.labels[::2]) if len(chart.labels) > MOST_LABELS else chart
