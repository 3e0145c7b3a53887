from typing import Any

from django import template

from accounts.blocks import blocked_between
from accounts.models import Player
from games.anytime.challenges import record_between
from games.rivals import directory, reactions

register = template.Library()


@register.inclusion_tag("rivals/head_to_head.html", takes_context=True)
def head_to_head(context: template.RequestContext, player: Player) -> dict[str, Any]:
    """The panel on another member's profile."""
    visitor = context["visitor"]
    if not visitor or not visitor.user_id or not player.user_id or visitor.pk == player.pk:
        return {}
    rival = directory.seen_by(visitor).filter(pk=player.pk).first()
    return {
        "player": player,
        "rival": None if blocked_between(visitor, player) else rival,
        "scores": directory.head_to_head(visitor, player),
        "challenges": record if any(record := record_between(visitor, player)) else None,
    }


@register.inclusion_tag("rivals/reactions.html", takes_context=True)
def blank_reactions(context: template.RequestContext, code: str) -> dict[str, Any]:
    return reactions.bar_for(context["visitor"] or None, code)
