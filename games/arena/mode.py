from datetime import datetime

from games.arena import lockstep
from games.arena.models import Table
from games.arena.parts import duplicate_of
from games.arena.visibility import visible_to
from games.rooms.game import game_named
from games.rooms.models import Room, Stage
from games.rooms.modes import Organised


class CompetitionMode(Organised):
    """One table of one deal."""

    key = "competition"
    title = "Competition"
    home_name = "competition"
    is_duplicate = True

    def may_watch(self, room: Room, player_id: int | None) -> bool:
        tables = Table.objects.filter(room=room, deal__competition__in=visible_to(player_id))
        # A seat's bids say something of its private cards, which the same seat may hold at every table.
        if duplicate_of(room.game).has_private_cards:
            tables = tables.filter(deal__closed_at__isnull=False)
        return tables.exists()

    def hold(self, room: Room, now: datetime, *, is_last: bool = False) -> bool:
        return lockstep.hold(room, now, is_last=is_last)

    def stepped(self, room: Room, now: datetime) -> None:
        """A program needs no time to look at a card, and a review would let one agent hold up every table."""
        if room.stage == Stage.REVIEW:
            game_named(room.game).step(room, now)
