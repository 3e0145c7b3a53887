"""What the home page says is being played."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from accounts.models import Player
from games.rooms.formats import format_of
from games.rooms.game import Game, game_named
from games.rooms.lifecycle import public_rooms, rooms_of
from games.rooms.models import Audience, Room, Seat, Stage

ROOMS_LISTED = 30


@dataclass(frozen=True, slots=True)
class Listing:
    room: Room
    game: Game[Any]
    players: list[Player]

    @property
    def is_waiting(self) -> bool:
        return self.room.stage == Stage.WAITING

    @property
    def has_room(self) -> bool:
        is_open = self.room.stage in format_of(self.room.game).open_stages
        return is_open and self.room.audience == Audience.PEOPLE and len(self.players) < self.room.capacity


def public_listings() -> list[Listing]:
    """Those who are waiting for company come first. A table that everyone has left is not listed."""
    rooms = public_rooms().alias(is_waiting=Q(stage=Stage.WAITING))
    found = listings(rooms.order_by("-audience", "-is_waiting", "-created_at"))
    return [listing for listing in found if listing.players]


def my_listings(player: Player) -> list[Listing]:
    return listings(rooms_of(player).order_by("-created_at"))


def listings(rooms: QuerySet[Room], most: int | None = ROOMS_LISTED) -> list[Listing]:
    seated = Prefetch("seats", Seat.objects.filter(seated=True).select_related("player").order_by("number"))
    return [
        Listing(room, game_named(room.game), [seat.player for seat in room.seats.all()])
        for room in rooms.prefetch_related(seated)[:most]
    ]
