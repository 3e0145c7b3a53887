import pytest
from django.db import connection
from django.forms import model_to_dict

from games.auction.models import Lot
from games.rooms import sql
from games.rooms.models import Room, Seat
from tests.support.play import guest, private_room

pytestmark = pytest.mark.django_db


def test_a_compiled_query_gives_what_the_orm_gives_for_each_new_value(django_assert_num_queries):
    def query(lot_id, number):
        return Lot.objects.filter(number=number, pk=lot_id, pool="").select_related("room")

    compiled = sql.compiled(query)
    for room in (private_room(guest(), guest(), options={"curated": flag}) for flag in (True, False)):
        expected = query(room.lots.get().pk, 1).get()
        with django_assert_num_queries(1):
            [lot] = compiled(expected.pk, 1)
            assert (lot.pk, lot.dealt_at, lot.room.options) == (expected.pk, expected.dealt_at, room.options)
        assert compiled(expected.pk, 2) == []


def test_values_stay_values():
    room = private_room(guest(), start=False)
    assert sql.compiled(lambda code: Room.objects.filter(pk=code))("' OR ''='") == []
    room.group_url, room.options, room.capacity = "100%s'; --", {"a": [1]}, 3
    sql.update(room, ["group_url", "options"])
    assert model_to_dict(Room.objects.get()) == {**model_to_dict(room), "capacity": 4}


def test_upsert_replaces_a_row_with_the_same_key():
    room, newcomer = private_room(guest(), start=False), guest()
    rows = [Seat(room=room, player=room.host, number=0, total=7), Seat(room=room, player=newcomer, number=1)]
    sql.upsert(rows, unique=["room", "player"])
    assert [(seat.player, seat.total) for seat in room.seated()] == [(room.host, 7), (newcomer, 0)]


@pytest.mark.django_db(transaction=True)
def test_a_statement_outlasts_its_connection_and_its_rows_can_be_saved():
    code = private_room(guest(), start=False).code
    rooms = sql.compiled(lambda code: Room.objects.filter(pk=code).only("capacity"))
    [room] = rooms(code)
    connection.close()
    room.capacity = 3
    room.save()
    assert [(room.capacity, room.game) for room in rooms(code)] == [(3, "auction")]
