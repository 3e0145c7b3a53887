"""A room's lock. Every change to a room, its seats or its game, but for a sealed move, is made under it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.utils import timezone

from games.rooms.models import Room, Stage
from games.rooms.news import Push, announce, deadline_moved, stage_changed
from games.rules.refusal import Refusal

_FIELDS = {field.attname: field for field in Room._meta.concrete_fields}
_UNSEEN_FIELDS = {"due_at", "retry_at", "state", "checkpoint"}
# NO KEY lets other transactions go on inserting rows that point to the room.
_LOCK, _LOCK_IF_FREE = "FOR NO KEY UPDATE", "FOR NO KEY UPDATE SKIP LOCKED"

_may_wait = ContextVar("may_wait", default=True)


class RoomBusy(OperationalError):
    """Someone else holds the room's lock. Nothing was done, so it is safe to try again."""


@contextmanager
def without_waiting() -> Iterator[None]:
    """Make `locked` raise RoomBusy rather than wait, so that one stuck room can't hold a shared thread."""
    token = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(token)


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no such room. The link may be mistyped, or the room long gone.")


@contextmanager
def locked(code: str, *, durable: bool = False) -> Iterator[Room]:
    """Hold a room's lock for one transaction, and save the room at the end.

    If one of its public fields changed, or someone called `room.mark_changed()`, the exit raises the room's
    version, and every viewer is refreshed after the commit. Give `options` a new dict to change it.
    """
    with transaction.atomic(durable=durable):
        if rooms := Room.objects.whole([code], _LOCK if _may_wait.get() else _LOCK_IF_FREE):
            with _saving(rooms):
                yield rooms[0]
            return
    # Raised after the commit, because psycopg forgets a connection's prepared statements at a rollback.
    raise RoomBusy(f"Room {code} is locked.") if Room.objects.filter(pk=code).exists() else no_such_room()


@contextmanager
def locked_if_free(codes: Collection[str]) -> Iterator[list[Room]]:
    """As `locked`, for all of these rooms that nobody else has locked."""
    with transaction.atomic(durable=True):
        rooms = Room.objects.whole(codes, _LOCK_IF_FREE)
        with _saving(rooms):
            yield rooms


@contextmanager
def _saving(rooms: Sequence[Room]) -> Iterator[None]:
    before = [{name: getattr(room, name) for name in _FIELDS} for room in rooms]
    pushes: list[Push] = []
    rescheduled: list[Room] = []
    # Queued first, so that viewers never wait for other work that follows the commit.
    transaction.on_commit(partial(_tell, pushes, rescheduled))
    yield
    by_fields: defaultdict[tuple[str, ...], list[Room]] = defaultdict(list)
    for room, earlier in zip(rooms, before, strict=True):
        changed = {name for name, value in earlier.items() if getattr(room, name) != value}
        if room.has_news or changed - _UNSEEN_FIELDS:
            room.version += 1
            changed.add("version")
            if not _is_passing(room):
                pushes.append(Push(room=room.code))
        if changed:
            by_fields[tuple(sorted(changed))].append(room)
        if changed & {"due_at", "paused_at"}:
            rescheduled.append(room)
    for names, alike in by_fields.items():
        _update(alike, names)
    for room, earlier in zip(rooms, before, strict=True):
        if room.stage != earlier["stage"]:
            stage_changed.send(None, room=room, earlier=earlier["stage"])


def _update(rooms: Sequence[Room], names: Sequence[str]) -> None:
    """`bulk_update` would build a CASE for each field, which costs more than the steps themselves."""
    columns = ", ".join(f"{name} = %s" for name in names)
    connection = connections[DEFAULT_DB_ALIAS]
    rows = [
        [_FIELDS[name].get_db_prep_save(getattr(room, name), connection) for name in (*names, "code")]
        for room in rooms
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE rooms_room SET {columns} WHERE code = %s", rows)


def _tell(pushes: Sequence[Push], rescheduled: Sequence[Room]) -> None:
    if pushes:
        announce(*pushes)
    for room in rescheduled:
        deadline_moved.send(sender=None, code=room.code, due_at=room.due_at)


def _is_passing(room: Room) -> bool:
    """Locked, with the next step due at once: nobody would have time to see it."""
    return room.stage == Stage.LOCKED and room.due_at is not None and room.due_at <= timezone.now()
