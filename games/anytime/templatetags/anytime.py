from typing import Any

from django import template

from accounts.models import Player
from games.anytime.overview import waiting_for

register = template.Library()


@register.inclusion_tag("anytime/invitation.html")
def anytime_invitation(visitor: Player | None) -> dict[str, Any]:
    return {"waiting": waiting_for(visitor) if visitor and visitor.user_id else None}
