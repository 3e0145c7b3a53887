import json
from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F
from django.test import Client
from websockets.sync.client import connect

from games.rooms.models import Room
from tests.support.play import guest, member, private_room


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


@pytest.mark.postgres
def test_a_sealed_move_reaches_the_movers_tab_on_another_server(production_site):
    ana, client = member(), Client()
    client.force_login(ana.user)
    room = private_room(ana, guest(), clock_seconds=120)
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}

    def tab(url):
        address = f"{url.replace('http', 'ws', 1)}/ws/rooms/{room.code}/"
        return connect(address, origin=url, proxy=None, additional_headers=cookie)

    with tab(production_site.url) as here, tab(production_site.stack.web().start().url) as there:
        assert "No bid yet" in there.recv(timeout=90)
        here.send(json.dumps({"type": "bid", "amount": 1200, "phase": room.phase, "id": 1}))
        assert "Your bid of $12 is in" in there.recv(timeout=90)
