"""Lots, files and tables for the desk to work on."""

import json

from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from games.polyzoa.models import Incident
from tests.polyzoa.tables import peek_and_order
from tests.support.play import fresh, private_room, run_out

CURATED = "/admin/auction/curatedlot/"


def curators_lot(**changes):
    """Worth $310: five YES positions of $50, and NO positions of $40 and $20."""
    positions = [
        {"market": f"Will café {n} open?", "side": "YES", "entry": 0.40, "currentPrice": 0.65, "size": 200}
        for n in range(5)
    ]
    positions += [
        {"market": "Will it snow?", "side": "NO", "entry": 0.40, "currentPrice": 0.60, "size": 200},
        {"market": "Will it hail?", "side": "NO", "entry": 0.07, "currentPrice": 0.57, "size": 40},
    ]
    return {"category": "Macro", "payoutRange": [180, 420], "positions": positions, **changes}


def upload(client, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post(f"{CURATED}upload/", {"file": SimpleUploadedFile("lots.json", content)}, follow=True)


def run_action(client, path, action, *rows, **fields):
    data = {"action": action, "_selected_action": [row.pk for row in rows], **fields}
    return client.post(path, data, follow=True)


def logged():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]


def void_table(player):
    room = private_room(player, game="books")
    while fresh(room).stage != "ended":
        peek_and_order(room, player, quantity=20)
        run_out(room, 2)
    return Incident.objects.get(table__room=room)
