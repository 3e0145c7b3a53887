"""How an action locks the rows that it depends on. A room's own lock is in `games.rooms.locking`.

A view only parses the request and finds rows. The action that it calls owns the transaction: it passes
those rows to `locked`, and only then checks and writes them, since they may have changed meanwhile.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model, QuerySet

from accounts.models import Player
from games.rules.refusal import Refusal

Row = TypeVar("Row", bound=Model)
TieFinder = Callable[[QuerySet[Player]], QuerySet[Any]]

# Every transaction takes its locks in this order, and one model's by primary key, so that none can deadlock.
LOCK_ORDER = (
    "accounts.User",
    "courses.Course",
    "groups.Group",
    "arena.Competition",
    "rooms.Room",
    "accounts.Player",
)

_tie_finders: list[TieFinder] = []


@contextmanager
def locked(*rows: Model) -> Iterator[None]:
    """One transaction, in which these rows are locked and have been read again, in place.

    A row of a model outside `LOCK_ORDER` is only read again, because its owner's lock covers it, as a
    course's covers its students. Raises Refusal if a row has been deleted, or is a deleted player.
    """
    with transaction.atomic():
        for row in sorted(rows, key=lambda row: (_rank(row.__class__), row.pk)):
            _read_again(row)
        yield


def lock_all(rows: QuerySet[Row]) -> list[Row]:
    """Lock these rows until the transaction ends, and give them as they now stand."""
    plain = rows.model._default_manager.filter(pk__in=rows.values("pk"))
    return list(plain.order_by("pk").select_for_update(no_key=True))


def tie_finder(find: TieFinder) -> TieFinder:
    """Register a function that gives an app's lockable rows in which some players have a place."""
    _tie_finders.append(find)
    return find


@contextmanager
def locked_with_ties(
    players: QuerySet[Player], *others: Player, within: Model | None = None
) -> Iterator[list[Player]]:
    """Lock the courses, groups, competitions and rooms that these players are in, and then the players.

    This is for a change to a whole person, such as deleting them, in which every app takes part. It gives
    the players as they now stand. `others` are locked too, without their ties. A caller that holds a lock
    passes that row as `within`, and then only the kinds of row that come after it are locked.
    """
    ties = sorted((find(players) for find in _tie_finders), key=lambda rows: _rank(rows.model))
    ties = [rows for rows in ties if within is None or _rank(rows.model) > _rank(type(within))]
    everyone = players | Player.objects.filter(pk__in=[other.pk for other in others])
    with transaction.atomic():
        while True:
            savepoint = transaction.savepoint()
            held = [lock_all(rows) for rows in [*ties, everyone]]
            # Joining a course, group or competition takes the player's lock, so they can join no more.
            if all(set(rows.all()) <= set(ours) for rows, ours in zip([*ties, everyone], held, strict=True)):
                break
            # A new one can't be locked out of order, so let go of them all and start again.
            transaction.savepoint_rollback(savepoint)
        for other in others:
            _read_again(other)
        yield [player for player in held[-1] if player not in others]


def _rank(model: type[Model]) -> int:
    label = model._meta.label
    return LOCK_ORDER.index(label) if label in LOCK_ORDER else len(LOCK_ORDER)


def _read_again(row: Model) -> None:
    rows = row.__class__._default_manager.all()
    if row._meta.label in LOCK_ORDER:
        # `no_key` lets other transactions go on inserting rows that point to this one.
        rows = rows.select_for_update(no_key=True, of=["self"])
    if isinstance(row, Player):
        rows = rows.filter(anonymised_at=None).select_related("user")
    try:
        row.refresh_from_db(from_queryset=rows)
    except ObjectDoesNotExist:
        raise Refusal("deleted", f"That {row._meta.verbose_name} has been deleted.") from None
