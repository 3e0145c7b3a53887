"""How far each table of a round has got: public facts only, since the host sees no more than a watcher."""

from dataclasses import dataclass

from django.db.models import Count, Prefetch

from accounts.models import Player
from games.auction.models import Lot
from games.groups.models import Round
from games.polyzoa.models import Table
from games.rooms.game import game_named
from games.rooms.models import Room, Seat, Stage
from games.rules.polyzoa.deck import DECK_SIZE


@dataclass(frozen=True, slots=True)
class Progress:
    number: int
    room: Room
    players: list[Player]
    done: int
    total: int
    words: str


def progress(round_: Round) -> list[Progress]:
    seats = Prefetch("seats", Seat.objects.filter(barred=False).select_related("player").order_by("number"))
    rooms = list(round_.rooms().prefetch_related(seats))
    if game_named(round_.game).has_rounds:
        revealed = Lot.objects.filter(room__in=rooms, revealed_at__isnull=False)
        done = dict(revealed.values_list("room").annotate(Count("pk")))
        unit, total = "lot" if round_.lots == 1 else "lots", round_.lots
    else:
        done = {
            code: len(cards)
            for code, cards in Table.objects.filter(room__in=rooms).values_list("room", "cards")
        }
        unit, total = "cards", DECK_SIZE

    def words(room: Room, count: int) -> str:
        if room.stage == Stage.WAITING:
            return "Starting"
        if room.stage == Stage.ENDED:
            return "Finished" if count == total else "Stopped early"
        return f"{count} of {total} {unit}"

    return [
        Progress(
            number,
            room,
            [seat.player for seat in room.seats.all()],
            done.get(room.code, 0),
            total,
            words(room, done.get(room.code, 0)),
        )
        for number, room in enumerate(rooms, start=1)
    ]
