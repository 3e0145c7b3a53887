from typing import Any

from django import template

from accounts.models import Player

register = template.Library()


@register.inclusion_tag("trouble/buttons.html")
def report_and_block(visitor: Player | None, player: Player) -> dict[str, Any]:
    """For a member who is looking at someone else's profile."""
    if not (visitor and visitor.user_id) or visitor.user_id in (player.user_id, player.owner_id):
        return {}
    return {"player": player, "is_blocked": visitor.blocks.filter(blocked=player, lifted_at=None).exists()}
