"""What the host's page and the projector's screen both show."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from games.groups.models import Group
from games.groups.organisers import home_of
from games.groups.progress import progress
from games.groups.standings import standings
from games.rooms.game import game_named
from games.rooms.models import Stage
from games.rooms.web.invites import invite_to


def typed_address(request: HttpRequest, path: str) -> str:
    """A link as someone would type it."""
    return invite_to(request, path).url.split("://")[1].rstrip("/")


def status_of(request: HttpRequest, group: Group) -> dict[str, Any]:
    round_ = group.latest_round()
    tables = progress(round_) if round_ else []
    board = standings(group)
    return {
        "group": group,
        "home": home_of(group),
        "game": game_named(group.game),
        "round": round_,
        "tables": tables,
        "is_running": any(table.room.stage != Stage.ENDED for table in tables),
        "players": group.players(),
        "standings": board,
        "rows": board.rows,
        "invite": invite_to(request, group.get_absolute_url()),
        "code_page": typed_address(request, reverse("groups:enter_code")),
    }
