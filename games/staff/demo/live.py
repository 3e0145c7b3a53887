"""Keeps one public room of each game in play, for the demo's visitors to watch."""

import random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.rooms.models import Room, Stage
from games.rules.room import MIN_CLOCK_SECONDS
from games.staff.demo import cast
from games.staff.demo.parts import demos
from games.staff.demo.play import open_room

SEATS = 3


def keep_tables_running() -> None:
    # Staff may have banned or renamed some.
    agents = list(
        Player.objects.filter(kind=Player.Kind.AGENT, name__in=cast.AGENTS, owner=None, banned_at=None)
    )
    running = Room.objects.filter(seats__player__in=agents).exclude(stage=Stage.ENDED)
    busy = set(running.values_list("game", flat=True))
    for game, demo in demos.all():
        if game.key not in busy and len(agents) >= SEATS:
            seats = demo.strategies(random.sample(agents, SEATS))
            with transaction.atomic():
                # The shortest clock, since these seats move at once and nobody is there to be ready.
                open_room(game.key, seats, timezone.now(), clock_seconds=MIN_CLOCK_SECONDS)
