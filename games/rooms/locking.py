from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.rooms import sql
from games.rooms.models import Room, Stage
from games.rooms.news import Push, announce
from games.rules.refusal import Refusal

_FIELDS = [field.attname for field in Room._meta.concrete_fields]
_UNSEEN_FIELDS = {"due_at", "retry_at"}


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no such room. The link may be mistyped, or the room long gone.")


@sql.compiled
def _lock(code: str) -> QuerySet[Room]:
    return Room.objects.select_for_update(no_key=True).filter(pk=code)


@contextmanager
def locked(code: str, *, durable: bool = False) -> Iterator[Room]:
    """Hold a room's lock for one transaction, save what changed, and announce any public change after commit.

    Changes are found by comparison, so give `options` a new dict rather than changing it in place.
    """
    with transaction.atomic(durable=durable):
        if not (found := _lock(code)):
            raise no_such_room()
        [room] = found
        before = {name: getattr(room, name) for name in _FIELDS}
        yield room
        changed = {name for name, value in before.items() if getattr(room, name) != value}
        if room.has_news or changed - _UNSEEN_FIELDS:
            room.version += 1
            changed.add("version")
            if not _is_passing(room):
                transaction.on_commit(partial(announce, Push(room=room.code)))
        if changed:
            sql.update(room, changed)


def _is_passing(room: Room) -> bool:
    """Locked, with the next step due at once: nobody would have time to see it."""
    return room.stage == Stage.LOCKED and room.due_at is not None and room.due_at <= timezone.now()
