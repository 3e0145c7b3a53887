from typing import Any

from django import template
from django.utils import timezone

from accounts.models import Player
from games.charts.lines import Line, line_chart
from games.rooms.game import all_games
from leaderboards.models import Rating
from leaderboards.ratings import reading
from leaderboards.ratings.tabs import all_tabs

register = template.Library()


@register.inclusion_tag("leaderboards/ratings/tabs.html")
def rating_tabs(current: str) -> dict[str, Any]:
    return {"tabs": all_tabs(), "current": current}


@register.inclusion_tag("leaderboards/ratings/graph.html")
def rating_graph(player: Player) -> dict[str, Any]:
    """A profile's panel. It draws nothing for a player who has no rated lot."""
    rating = Rating.objects.filter(player=player, lots__gt=0).select_related("player").first()
    if rating is None:
        return {}
    steps = reading.history(rating)
    chart = line_chart(
        f"{player.name}’s rating, by lots played",
        labels=["0", *(f"{step.lots:,}" for step in steps)],
        lines=[Line("Rating", [reading.UNRATED.points, *(step.value for step in steps)])],
        say=lambda points: f"{points:.0f}",
    )
    return {"line": reading.line_of(rating, timezone.now()), "pool": rating.pool, "chart": chart}


@register.inclusion_tag("leaderboards/ratings/play.html")
def rated_game_link(classes: str) -> dict[str, Any]:
    return {"game": next((game for game in all_games() if game.is_rated), None), "classes": classes}
