"""What a host does: start a round, stop its clocks, end it, and finish the group."""

import secrets
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.locking import lock_all, locked
from accounts.models import Player
from accounts.players import bot_player
from games.groups.experiments import Condition, Seating, assign
from games.groups.hosting import hosting_of
from games.groups.mode import GroupMode
from games.groups.models import SETUP_FIELDS, Group, Round, new_screen_key
from games.groups.splitting import SMALLEST_TABLE, split
from games.rooms import clock, lifecycle, locking, phases, presence
from games.rooms.game import game_named
from games.rooms.models import Audience, Kind, Room, Seat, Stage
from games.rooms.seating import seat_player
from games.rules.refusal import Refusal

# Time for every phone to reach its table, and to send its entropy.
GATHERING_SECONDS = 10
# Whoever has not opened their table by then is gone, in time for a stand-in to be dealt the first lot.
TIME_TO_ARRIVE = timedelta(seconds=GATHERING_SECONDS - 2)
# After this long without the host, any member may resume the clocks or start the next round.
HOST_MISSED = timedelta(minutes=3)
# For one host, since each round can open a hundred rooms.
ROUNDS_AN_HOUR = 60

# Sent with the `rooms` that a host has closed, in the transaction that closes them.
round_cut_short = Signal()


def host_is_away(group: Group) -> bool:
    return timezone.now() - max(group.host.seen_at, group.attended_at or group.host.seen_at) > HOST_MISSED


def live_rooms(group: Group) -> list[Room]:
    return list(_live_rooms(group).order_by("code"))


def _live_rooms(group: Group) -> QuerySet[Room]:
    return Room.objects.filter(group_table__round__group=group).exclude(stage=Stage.ENDED)


def start_round(group: Group, *, reshuffle: bool = True, step: int | None = None, **setup: Any) -> Round:
    """`setup` changes the group's, for this round and those after it. `step` is the plan's, if it has one."""
    with locked(group):
        if group.finished_at:
            raise Refusal("group_over", "This group has finished.")
        if live_rooms(group):
            raise Refusal("round_running", "A round is still being played.")
        players = {
            player.pk: player for player in group.players() if not (player.banned_at or player.anonymised_at)
        }
        if len(players) < SMALLEST_TABLE:
            raise Refusal("not_enough_players", "A round needs at least two players.")
        hour_ago = timezone.now() - timedelta(hours=1)
        if Round.objects.filter(group__host=group.host_id, started_at__gt=hour_ago).count() >= ROUNDS_AN_HOUR:
            raise Refusal("too_fast", f"A host can start {ROUNDS_AN_HOUR} rounds an hour. Try again later.")
        for name, value in setup.items():
            setattr(group, name, value)
        hosting = hosting_of(group.game)
        experiment = hosting.experiment(group.experiment)
        group.experiment = experiment.key if experiment else ""
        group.asks_estimates &= hosting.takes_estimates
        # Tables that share their lots would not be independent observations.
        group.same_lots &= experiment is None
        group.paused, group.active_at = False, timezone.now()
        group.save()

        previous = group.latest_round()
        round_ = group.rounds.create(
            number=previous.number + 1 if previous else 1,
            step=step,
            **{name: getattr(group, name) for name in SETUP_FIELDS},
        )
        size, rng = min(group.table_size, game_named(group.game).max_seats), secrets.SystemRandom()
        if experiment:
            seatings = assign(list(players), size, experiment, rng)
        else:
            before = _tables_of(previous) if previous and not reshuffle else []
            seatings = [Seating(table) for table in split(list(players), size, before, rng)]
        options = hosting.room_options(round_)
        for number, (people, condition) in enumerate(seatings, start=1):
            room = _open_table(group, [players[pk] for pk in people], condition, options)
            round_.tables.create(number=number, room=room, condition=condition.label)
        hosting.rooms_opened(round_, options)
    return round_


def _tables_of(round_: Round) -> list[list[int]]:
    tables = defaultdict(list)
    for code, player_id in Seat.objects.filter(room__in=round_.rooms()).values_list("room_id", "player_id"):
        tables[code].append(player_id)
    return list(tables.values())


def _open_table(group: Group, players: list[Player], condition: Condition, options: dict[str, Any]) -> Room:
    bots = condition.bots[: group.table_size - len(players)]
    made = lifecycle.new_room(
        group.game,
        Kind.PRIVATE,
        Audience.PEOPLE,
        pace=group.pace,
        clock_seconds=group.clock_seconds,
        capacity=len(players) + len(bots),
        options={**options, **condition.options},
        mode=GroupMode.key,
        group_url=group.get_absolute_url(),
    )
    with locking.locked(made.code) as room:
        for player in players:
            seat_player(room, player)
        for strategy in bots:
            seat_player(room, bot_player(game_named(group.game).guest_bots[strategy]), strategy)
        phases.wait(room, timezone.now(), GATHERING_SECONDS)
    presence.expect_pages(room.seats.all(), TIME_TO_ARRIVE)
    return room


def set_paused(group: Group, paused: bool) -> None:
    with locked(group):
        rooms = live_rooms(group)
        group.paused = paused and bool(rooms)
        group.save(update_fields=["paused"])
        for room in rooms:
            (clock.pause if paused else clock.resume)(room.code)


def end_round(group: Group) -> None:
    with locked(group):
        rooms = lock_all(_live_rooms(group))
        for room in rooms:
            lifecycle.close(room.code)
        round_cut_short.send(Group, rooms=rooms)
        group.paused = False
        group.save(update_fields=["paused"])


def finish(group: Group) -> None:
    with locked(group):
        end_round(group)
        group.finished_at = group.finished_at or timezone.now()
        group.save(update_fields=["finished_at"])


def renew(group: Group) -> None:
    """Give the code its full lifetime again, even if it has lapsed."""
    with locked(group):
        if group.finished_at:
            raise Refusal("group_over", "This group has finished.")
        group.active_at = timezone.now()
        group.save(update_fields=["active_at"])


def replace_screen_key(group: Group) -> None:
    with locked(group):
        group.screen_key = new_screen_key()
        group.save(update_fields=["screen_key"])
