"""What a host does: start a round, stop its clocks, end it, and finish the group."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.locking import lock_all, locked
from accounts.players import bot_player
from games.groups.experiments import Seating, assign
from games.groups.hosting import hosting_of
from games.groups.mode import GroupMode
from games.groups.models import SETUP_FIELDS, Group, GroupTable, Round, new_screen_key
from games.groups.splitting import SMALLEST_TABLE, split
from games.rooms import clock, lifecycle, phases, presence
from games.rooms.game import game_named
from games.rooms.lobby_news import seats_topic
from games.rooms.models import Audience, Kind, Pace, Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rooms.news import announce_topics
from games.rules.refusal import Refusal

# Time for every phone to reach its table, and to send its entropy.
GATHERING_SECONDS = 10
# Tables start a few at a time, so that their first deals delay no other room.
STARTING_TOGETHER, SECONDS_BETWEEN_STARTS = 4, 0.25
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
        players = [player.pk for player in group.players() if not (player.banned_at or player.anonymised_at)]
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

        size, rng = largest_table(group), secrets.SystemRandom()
        if experiment:
            seatings = assign(players, size, experiment, rng)
        else:
            before = [] if reshuffle else last_tables(group)
            seatings = [Seating(table) for table in split(players, size, before, rng)]
        return deal_round(group, seatings, step=step)


def largest_table(group: Group) -> int:
    return min(group.table_size, game_named(group.game).max_seats)


def last_tables(group: Group) -> list[list[int]]:
    """The ids of the players at each table of the latest round."""
    tables = defaultdict(list)
    if round_ := group.latest_round():
        for code, player_id in Seat.objects.filter(room__in=round_.rooms()).values_list("room", "player"):
            tables[code].append(player_id)
    return list(tables.values())


def deal_round(
    group: Group,
    seatings: Sequence[Seating],
    *,
    step: int | None = None,
    extra_time: timedelta = timedelta(),
    **room_fields: str,
) -> Round:
    """Open a locked group's next round.

    Its players get `extra_time` to arrive. `room_fields` can give its rooms another kind, mode or home.
    """
    group.paused, group.active_at = False, timezone.now()
    group.save()
    round_ = group.rounds.create(
        number=group.rounds.count() + 1, step=step, **{name: getattr(group, name) for name in SETUP_FIELDS}
    )
    hosting = hosting_of(group.game)
    options = hosting.room_options(round_)
    fields = {
        "kind": Kind.PRIVATE,
        "mode": GroupMode.key,
        "group_url": group.get_absolute_url(),
        **room_fields,
    }
    rooms = [_new_room(group, seating, options, fields) for seating in seatings]
    for index, (room, _) in enumerate(rooms):
        later = extra_time.total_seconds() + index // STARTING_TOGETHER * SECONDS_BETWEEN_STARTS
        phases.wait(room, timezone.now(), GATHERING_SECONDS + later)
    # Fifty tables take a few statements. Nobody can see them before the commit, so they need no locks.
    Room.objects.bulk_create(room for room, _ in rooms)
    seats = Seat.objects.bulk_create(seat for _, its_seats in rooms for seat in its_seats)
    GroupTable.objects.bulk_create(
        GroupTable(round=round_, number=index + 1, room=room, condition=seatings[index].condition.label)
        for index, (room, _) in enumerate(rooms)
    )
    presence.expect_pages([(seat.room_id, seat.player_id) for seat in seats], TIME_TO_ARRIVE + extra_time)
    announce_topics(*(seats_topic(seat.player_id) for seat in seats))
    hosting.rooms_opened(round_, options)
    return round_


def _new_room(
    group: Group, seating: Seating, options: dict[str, Any], fields: dict[str, Any]
) -> tuple[Room, list[Seat]]:
    """A table and its seats, none of them saved yet."""
    game = game_named(group.game)
    people, condition = seating
    bots = condition.bots[: group.table_size - len(people)]
    room = Room(
        game=game.key,
        audience=Audience.PEOPLE,
        pace=Pace.WHEN_READY if game.always_when_ready else group.pace,
        clock_seconds=group.clock_seconds,
        capacity=len(people) + len(bots),
        options={**options, **condition.options},
        version=1,
        **fields,
    )
    game.set_up(room, timezone.now())
    sitting = [(pk, "") for pk in people] + [(bot_player(game.guest_bots[bot]).pk, bot) for bot in bots]
    exclusive = mode_of(room).has_exclusive_seats(room)
    return room, [
        Seat(room=room, player_id=pk, number=number, strategy=strategy, exclusive=exclusive)
        for number, (pk, strategy) in enumerate(sitting)
    ]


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
