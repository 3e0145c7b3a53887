"""What presence and modes make of the release's rooms."""

from django.db.models import Q

from games.archive.models import FinishedSeat
from games.rooms.models import Seat
from games.rooms.modes import mode_of
from games.rooms.participation import TOOK_PART
from tests.upgrade import release


def test_released_rooms_keep_their_modes():
    keys = [mode_of(release.room(name)).key for name in ("auction_in_play", "group_table_1")]
    assert keys == ["public", "group"]


def test_the_upgrade_makes_nobody_gone():
    assert not Seat.objects.filter(Q(gone_at__isnull=False) | Q(expected_until__isnull=False)).exists()


def test_only_people_who_were_dealt_in_and_made_no_move_are_marked():
    dealt_in = Seat.objects.filter(dealt_in=True, strategy="")
    marks = {(seat.acted_phase == 0, seat.never_moved) for seat in dealt_in}
    assert marks == {(True, True), (False, False)}
    assert not Seat.objects.filter(never_moved=True).exclude(strategy="").exists()


def test_an_old_table_counts_for_everyone_but_the_people_who_never_moved():
    verdicts = set()
    for finished in FinishedSeat.objects.select_related("game", "player"):
        seats = Seat.objects.filter(room=finished.game.room_id, player=finished.player)
        seat = seats.get()
        has_played = bool(seat.acted_phase or seat.strategy) or finished.player.kind != "person"
        assert finished.took_part == (has_played or finished.game.game == "auction")
        assert seats.filter(TOOK_PART).exists() == has_played
        verdicts.add(finished.took_part)
    assert verdicts == {True, False}
