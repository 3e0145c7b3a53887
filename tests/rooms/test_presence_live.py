"""Presence across two real web processes."""

import json

from django.conf import settings
from django.test import Client
from django.utils import timezone
from websockets.sync.client import connect

from tests.support.play import member, private_room

PATIENCE_SECONDS = 60


def page(web, room, player):
    client = Client()
    client.force_login(player.user)
    cookie = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
    url = f"{web.url.replace('http', 'ws', 1)}/ws/rooms/{room.code}/"
    return connect(url, origin=web.url, additional_headers={"Cookie": cookie}, proxy=None)


def shown_away(socket, count):
    """Reads views until this many players are shown as away."""
    while json.loads(socket.recv(PATIENCE_SECONDS))["html"].count(">Away<") != count:
        pass


def test_the_players_of_a_killed_process_are_gone_until_they_open_a_page_on_another(production_site):
    site = production_site
    ana, ben, cho = member(), member(), member()
    room = private_room(ana, ben, cho)
    second = site.stack.web()
    second.start()
    with page(site.web, room, ana) as watching, page(site.web, room, cho) as staying:
        with page(second, room, ben) as doomed:
            for socket in watching, staying, doomed:
                shown_away(socket, 0)
            second.kill()
        room.seats.filter(player=ben).update(expected_until=timezone.now())
        shown_away(watching, 1)
        assert [seat.player for seat in room.seats.exclude(gone_at=None)] == [ben]
        with page(site.web, room, ben):
            shown_away(watching, 0)
    site.stack.processes.remove(second)
