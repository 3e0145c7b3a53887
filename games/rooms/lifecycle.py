"""Making, starting and closing rooms."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.players import lock_player
from games.rooms import phases
from games.rooms.capacity import refuse_if_full
from games.rooms.formats import format_of
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.matching import best_first
from games.rooms.models import Kind, Pace, Queue, Room, Stage
from games.rooms.modes import Challenge, anytime_keys, mode_named, mode_of
from games.rooms.seating import audience_of, check_may_play, join
from games.rules.refusal import Refusal
from games.rules.room import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS

# Someone with a page open is seen more often than this.
SEEN_LATELY = timedelta(seconds=45)


def new_room(
    game_key: str,
    kind: str,
    audience: str,
    *,
    pace: str = Pace.WHEN_READY,
    clock_seconds: int | None = None,
    capacity: int | None = None,
    mode: str = "",
    **fields: Any,
) -> Room:
    """An empty room. Its mode may overrule the pace, the clock and the capacity."""
    game, chosen = game_named(game_key), mode_named(mode or kind)
    if chosen.has_standard_pace:
        pace, clock_seconds = Pace.WHEN_READY, None
    if clock_seconds is None:
        clock_seconds = game.clock_seconds
    if capacity is None or chosen.is_solo:
        capacity = game.max_seats
    if not MIN_CLOCK_SECONDS <= clock_seconds <= MAX_CLOCK_SECONDS:
        raise Refusal("bad_clock", f"The clock can be {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS} seconds.")
    if not game.min_seats <= capacity <= game.max_seats:
        raise Refusal("bad_capacity", f"{game.title} has {game.min_seats} to {game.max_seats} seats.")
    with transaction.atomic():
        now = timezone.now()
        made = Room.objects.create(
            game=game.key,
            kind=kind,
            mode=mode,
            audience=audience,
            pace=Pace.WHEN_READY if game.always_when_ready else pace,
            clock_seconds=clock_seconds,
            capacity=capacity,
            emptied_at=now,
            **fields,
        )
        with locked(made.code) as room:
            game.set_up(room, now)
    return room


@transaction.atomic
def create_room(game_key: str, kind: str, host: Player, **choices: Any) -> Room:
    """A room with its host seated. `choices` are those of `new_room`."""
    check_may_play(host, mode_named(choices.get("mode") or kind), audience_of(host))
    refuse_if_full()
    lock_player(host)
    _check_limits(host)
    return join(new_room(game_key, kind, audience_of(host), **choices).code, host)


def _check_limits(host: Player) -> None:
    if rooms_of(host).count() >= settings.OPEN_ROOMS_PER_PLAYER:
        raise Refusal(
            "too_many_rooms", f"You are seated in {settings.OPEN_ROOMS_PER_PLAYER} rooms. Leave one first."
        )
    # Agents have a rate of their own, in the API.
    recent = host.seats.filter(room__created_at__gt=timezone.now() - timedelta(minutes=1))
    recent = recent.exclude(room__mode__in=anytime_keys())
    if host.kind == Player.Kind.PERSON and recent.count() >= settings.NEW_ROOMS_PER_MINUTE:
        raise Refusal("too_fast", "That is too many new rooms. Wait a minute and try again.")


def rooms_of(player: Player) -> QuerySet[Room]:
    seated_in = Room.objects.filter(seats__player=player, seats__seated=True).exclude(stage=Stage.ENDED)
    return seated_in.exclude(mode__in=anytime_keys())


def practise(game_key: str, player: Player) -> Room:
    """The practice room that the player was in, or else a new one, with hints if it is their first."""
    earlier = Room.objects.filter(game=game_key, kind=Kind.PRACTICE, mode="", seats__player=player)
    # Someone who left a fixed table wants a new deck, while a game of rounds deals afresh in the same room.
    is_fixed = format_of(game_key).keeps_leavers_place
    resumable = rooms_of(player).filter(pk__in=earlier) if is_fixed else earlier
    with transaction.atomic():
        lock_player(player)
        room = resumable.exclude(stage=Stage.ENDED).first()
        if room is None:
            hinted = player.kind == Player.Kind.PERSON and not earlier.exists()
            return create_room(game_key, Kind.PRACTICE, player, hinted=hinted)
    return join(room.code, player)


def challenge(game_key: str, player: Player, strategy: str) -> Room:
    """The player's practice room against this one bot, made if they have none."""
    if (name := game_named(game_key).guest_bots.get(strategy)) is None:
        raise Refusal("unknown_bot", "That bot doesn't play this game.")
    earlier = Room.objects.filter(game=game_key, mode=Challenge.key, seats__player=player)
    with transaction.atomic():
        lock_player(player)
        room = earlier.filter(options__bots__has_key=strategy).exclude(stage=Stage.ENDED).first()
        if room is None:
            options = {"bots": {strategy: name}}
            return create_room(game_key, Kind.PRACTICE, player, mode=Challenge.key, options=options)
    return join(room.code, player)


def public_rooms() -> QuerySet[Room]:
    """Public rooms with a game under way, or with someone really there and waiting for one."""
    seen = Q(seats__seated=True, seats__gone_at=None, seats__player__seen_at__gt=timezone.now() - SEEN_LATELY)
    return (
        Room.objects.filter(kind=Kind.PUBLIC, mode="")
        .exclude(stage=Stage.ENDED)
        .annotate(
            taken=Count("seats", filter=Q(seats__seated=True)),
            present=Count("seats", filter=seen),
        )
        .filter(Q(present__gt=0) | ~Q(stage=Stage.WAITING))
    )


@transaction.atomic
def quick_join(game_key: str, player: Player) -> Room:
    """A public seat: the one the player holds, or one beside whoever is waiting, or a new room."""
    game, audience = game_named(game_key), audience_of(player)
    check_may_play(player, mode_named(Kind.PUBLIC), audience)
    Queue.objects.select_for_update().get_or_create(name=f"{game.key}:{audience}")
    if room := rooms_of(player).filter(game=game.key, kind=Kind.PUBLIC, mode="").first():
        return room
    rooms = public_rooms().filter(game=game.key, audience=audience, taken__lt=F("capacity"), present__gt=0)  # type: ignore[misc]
    rooms = rooms.filter(stage__in=format_of(game.key).open_stages)
    for room in best_first(rooms.order_by("taken", "created_at"), player)[:5]:  # type: ignore[misc]
        try:
            return join(room.code, player)
        except Refusal:
            continue  # It filled or started since we looked.
    return create_room(game.key, Kind.PUBLIC, player)


def start(code: str, player: Player) -> None:
    """Harmless if the room has already started."""
    with locked(code) as room:
        if room.host_id != player.pk:
            raise Refusal("not_host", "Only the host can start the game.")
        if room.stage == Stage.WAITING:
            game_named(room.game).start(room, timezone.now())


def close(code: str, by: Player | None = None) -> None:
    """Close a room for good: for staff, or `by` a player if its mode allows that."""
    with locked(code) as room:
        if by and not (mode_of(room).host_may_close and _speaks_for_the_host(room, by)):
            raise Refusal("not_host", "Only the host of a private room can close it.")
        if room.stage != Stage.ENDED:
            now = timezone.now()
            game_named(room.game).close(room, now)
            phases.end(room, now)


def _speaks_for_the_host(room: Room, player: Player) -> bool:
    """Before the start, a host may only have gone to send the invitation."""
    here = {seat.player_id for seat in room.here()}
    return room.host_id == player.pk or (room.phase > 0 and player.pk in here and room.host_id not in here)
