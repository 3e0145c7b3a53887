"""A new table for the people who have just finished one."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.blocks import blocked_with
from accounts.models import Player
from games.rooms import lifecycle, seating
from games.rooms.formats import format_of
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.models import Kind, Room, Stage
from games.rooms.modes import mode_of
from games.rules.refusal import Refusal

OPTION = "rematch"
EARLIER_TABLE = "rematch_of"
# The options that a host chose, which a rematch keeps.
KEPT_OPTIONS = ("lots", "curated")
OFFER = "One of the players has opened a rematch."


def rematch(code: str, player: Player) -> Room:
    """The first to ask opens a private table with the same settings, and the rest are seated at that one."""
    with locked(code) as room:
        if room.stage != Stage.ENDED or not mode_of(room).has_rematch:
            raise Refusal("no_rematch", "A rematch follows a table that has ended, outside a group.")
        played = room.seats.filter(Q(dealt_in=True) | Q(rounds__gt=0))
        if not played.filter(player=player).exists():
            raise Refusal("not_seated", "A rematch is for those who played at this table.")
        if mode_of(room).is_solo:
            return lifecycle.practise(room.game, player)
        if played.filter(player__in=blocked_with(player)).exists():
            raise Refusal("no_rematch", "You can't have a rematch with this table.")
        named = Room.objects.filter(pk=room.options.get(OPTION)).exclude(stage=Stage.ENDED)
        # Once a fixed table has started, it has room only for those who are playing.
        joinable = Q(stage__in=format_of(room.game).open_stages) | Q(
            seats__player=player, seats__dealt_in=True
        )
        if new_table := named.filter(joinable).first():
            return seating.join(new_table.code, player)
        new_table = lifecycle.create_room(
            room.game,
            Kind.PRIVATE,
            player,
            mode=room.mode,
            pace=room.pace,
            clock_seconds=room.clock_seconds,
            capacity=room.capacity,
            options={name: room.options[name] for name in KEPT_OPTIONS if name in room.options}
            | {EARLIER_TABLE: room.code},
        )
        for bot in room.seats.filter(seated=True, strategy__in=game_named(room.game).guest_bots):
            seating.add_bot(new_table.code, player, bot.strategy)
        room.options = {**room.options, OPTION: new_table.code}
        return new_table


def notices(room: Room) -> tuple[str, ...]:
    """Never the new table's code, which would invite this one's watchers."""
    if OPTION not in room.options:
        return ()
    new_table = Room.objects.filter(pk=room.options[OPTION], stage__in=format_of(room.game).open_stages)
    return (OFFER,) if new_table.filter(seats__seated=True, seats__strategy="").exists() else ()


def refresh_offer(room: Room) -> None:
    """A table's seats have changed, or it has started or ended. A table that offers it must look again."""
    if EARLIER_TABLE in room.options:
        # After the commit, since `rematch` takes the two locks in the other order.
        transaction.on_commit(partial(_refresh, room.options[EARLIER_TABLE]))


def _refresh(code: str) -> None:
    with suppress(Refusal), locked(code) as room:
        room.mark_changed()
