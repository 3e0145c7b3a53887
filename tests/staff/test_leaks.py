"""On a frozen clock, change a table's secret: no staff page may change, even for a superuser."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib import admin
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.dealer.models import Deal
from games.polyzoa.models import Participant
from games.rooms.models import Room
from tests.polyzoa.tables import buy, order, table_of
from tests.support.play import member, private_room, run_out, send

pytestmark = pytest.mark.slow

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


@pytest.fixture
def rooms(db):
    with time_machine.travel(timezone.now(), tick=False):
        player = member()
        yield player, *(private_room(player, game=game) for game in ("books", "tickets"))


def test_no_staff_page_shows_a_live_tables_secrets(rooms, admin_client):
    player, books, tickets = rooms
    waiting = private_room(player, game="books", start=False)
    paths = ["/admin/", f"/admin/accounts/player/{player.pk}/change/"]
    paths += [
        reverse(f"admin:{m._meta.app_label}_{m._meta.model_name}_changelist") for m in admin.site._registry
    ]
    for room in books, tickets, waiting:
        paths.append(f"/admin/rooms/room/{room.code}/change/")
        paths += [
            f"/admin/polyzoa/table/{table_of(room).pk}/{page}/" for page in ("change", "record", "history")
        ]

    def pages():
        return {path: CSRF_TOKEN.sub("", admin_client.get(path, follow=True).text) for path in paths}

    before = pages()
    order(books, player, "blue", "yes", 30, 10)
    buy(tickets, player, 0)
    send(waiting, player, type="entropy", entropy="ab" * 16)
    assert Participant.objects.filter(entropy="ab" * 16).exists()
    Deal.objects.update(secret="0" * 64)
    Deal.objects.exclude(seed="").update(seed="1" * 64)
    Room.objects.update(due_at=F("due_at") + timedelta(seconds=1))
    assert pages() == before
    run_out(books)
    assert pages() != before


def test_no_filter_in_the_address_finds_the_lock_time_or_a_sealed_move(rooms, admin_client):
    for query in (
        "due_at__gt=2020-01-01",
        "due_at__second=7",
        "seats__acted_phase=1",
        "table__windows__orders__price=30",
    ):
        assert admin_client.get(f"/admin/rooms/room/?{query}").status_code == 400, query
    assert admin_client.get("/admin/rooms/room/?stage__exact=open&game=books").context["cl"].result_count == 1
