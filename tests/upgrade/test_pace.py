"""Public rooms that were open at the upgrade get today's pace."""

from games.rooms.models import Pace, Stage
from tests.support.play import fresh, send
from tests.upgrade import release


def test_a_timed_public_room_can_now_be_locked_in():
    room = release.room("auction_in_play")
    stored = next(row for row in release.rows("rooms.Room") if row["code"] == room.code)
    assert (stored["pace"], room.pace, room.stage) == (Pace.TIMED, Pace.WHEN_READY, Stage.OPEN)
    for seat in room.seats.filter(dealt_in=True):
        send(room, seat.player, type="ready")
    assert fresh(room).phase > room.phase


def test_a_private_room_keeps_the_pace_that_its_host_chose():
    assert release.room("group_table_1").pace == Pace.TIMED
