import json
from datetime import timedelta

import pytest
from django.db.models import F
from websockets.sync.client import connect

from games.rooms.models import Room
from tests.support.play import guest, private_room


@pytest.mark.postgres
def test_celery_beat_closes_a_street_that_nobody_acts_in(production_site):
    room = private_room(guest(), guest())
    with connect(
        f"{production_site.socket_url}/ws/rooms/{room.code}/", origin=production_site.url, proxy=None
    ) as socket:
        sooner = timedelta(seconds=27)
        Room.objects.update(due_at=F("due_at") - sooner, closes_at=F("closes_at") - sooner)
        while (frame := json.loads(socket.recv(timeout=90)))["phase"] == room.phase:
            pass
    assert frame["phase"] == room.phase + 1
    assert "The Flip" in frame["html"]
    assert Room.objects.get().opened_at >= room.due_at - sooner
