"""How far each table of a round has got: public facts only, since the host sees no more than a watcher."""

from dataclasses import dataclass

from django.db.models import Prefetch

from accounts.models import Player
from games.groups.hosting import hosting_of
from games.groups.models import Round
from games.rooms.models import Room, Seat, Stage


@dataclass(frozen=True, slots=True)
class Progress:
    number: int
    room: Room
    seats: list[Seat]
    done: int
    total: int
    words: str
    condition: str

    @property
    def away(self) -> list[Player]:
        """Those who are away or out of their seats, while the table is in play."""
        absent = [seat for seat in self.seats if not seat.strategy and (seat.is_away or not seat.seated)]
        return [] if self.room.stage == Stage.ENDED else [seat.player for seat in absent]


def progress(round_: Round) -> list[Progress]:
    seats = Prefetch("seats", Seat.objects.filter(barred=False).select_related("player").order_by("number"))
    rooms = list(round_.rooms().prefetch_related(seats))
    conditions = dict(round_.tables.values_list("room", "condition"))
    done, total, unit = hosting_of(round_.game).count_progress(round_)

    def words(room: Room, count: int) -> str:
        if room.stage == Stage.WAITING:
            return "Sitting out" if room.interruption else "Starting"
        if room.stage == Stage.ENDED:
            return "Finished" if count == total else "Stopped early"
        return f"{count} of {total} {unit}"

    return [
        Progress(
            number,
            room,
            list(room.seats.all()),
            done.get(room.code, 0),
            total,
            words(room, done.get(room.code, 0)),
            conditions[room.code],
        )
        for number, room in enumerate(rooms, start=1)
    ]
