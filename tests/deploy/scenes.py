"""Run inside `burncard shell`, on whichever database that process has."""

import json

from django.apps import apps
from django.utils import timezone

from accounts.models import User
from accounts.players import new_guest
from games.rooms import clock, lifecycle
from games.rooms.game import all_games
from games.rooms.models import Room

STEPS = 12


def play_every_game():
    User.objects.create_superuser("keeper", "keeper@example.com", "a long password")
    for game in all_games():
        room = Room.objects.filter(pk=lifecycle.practise(game.key, new_guest()).pk)
        for _ in range(STEPS):
            room.exclude(stage="ended").update(due_at=timezone.now())
            clock.advance(room.get().code)


def print_every_row():
    models = apps.get_models(include_auto_created=True)
    tables = {model._meta.label: model._base_manager.values() for model in models}
    lines = {
        label: [json.dumps(row, sort_keys=True, default=_text) for row in rows]
        for label, rows in tables.items()
    }
    print(json.dumps({label: sorted(rows) for label, rows in lines.items()}))


def _text(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)
