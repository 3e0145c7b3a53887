"""The queue of work that follows a finished game, such as rating it or grading it.

Each piece of work is a `FollowUp` row, written in the commit that stores the game. A worker claims the row by
moving its `due_at` on, and deletes it in the transaction that does the work. So a piece is done once, and one
that fails, hangs or loses its process simply comes due again.
"""

import logging
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic, sleep
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.archive.models import FinishedGame, FollowUp
from games.rooms import capacity

logger = logging.getLogger(__name__)

# The wait doubles with each attempt.
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=10), timedelta(hours=1)
SECONDS_A_RUN = 5
# Asking which kinds have work takes a query for each.
SECONDS_BETWEEN_LOOKS = 0.5
# The clock has most to do just when games end. So while more pieces than this have been queued in the last
# `RUSH`, a busy site leaves them for later, though for no longer than `LONGEST_WAIT`.
RUSH_PIECES, RUSH, LONGEST_WAIT = 75, timedelta(seconds=3), timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Kind:
    """One sort of work. An app registers it in its `ready`."""

    key: str
    # Runs in the transaction that deletes the row, with what `prepare` returned. On SQLite every move waits
    # for it, so keep it short. The same game can be queued again, and must then give the same result.
    handle: Callable[[Any], None]
    # Asked in the commit that ends the game, so it should read only the game and `game.room`.
    # Without it, only `add` queues this kind.
    is_wanted: Callable[[FinishedGame], bool] = lambda game: False
    # Slow work goes here. It runs before that transaction, and again at each attempt.
    prepare: Callable[[FinishedGame], Any] = lambda game: game


_kinds: dict[str, Kind] = {}


def register(*kinds: Kind) -> None:
    _kinds.update({kind.key: kind for kind in kinds})


def add_for_new_game(game: FinishedGame) -> None:
    FollowUp.objects.bulk_create(
        FollowUp(game=game, kind=kind.key) for kind in _kinds.values() if kind.is_wanted(game)
    )


def add(key: str, game_ids: Iterable[UUID], delay: timedelta = timedelta()) -> None:
    """Queue more work on stored games. Call it in the transaction that makes the work necessary."""
    due_at = timezone.now() + delay
    FollowUp.objects.bulk_create(FollowUp(game_id=pk, kind=key, due_at=due_at) for pk in game_ids)


def work(seconds: float = SECONDS_A_RUN, keys: Iterable[str] | None = None) -> None:
    """The periodic job. The kinds share the time equally, so a backlog of one can't hold up another."""
    stop_at = monotonic() + seconds
    seconds_used = dict.fromkeys(keys or _kinds, 0.0)
    while monotonic() < stop_at and (waiting := _kinds_due(seconds_used)):
        if _is_rush():
            sleep(SECONDS_BETWEEN_LOOKS)
            continue
        look_again_at = min(monotonic() + SECONDS_BETWEEN_LOOKS, stop_at)
        while waiting and (now := monotonic()) < look_again_at:
            key = min(waiting, key=seconds_used.__getitem__)
            if follow_up := _claim(key):
                _attempt(follow_up)
                seconds_used[key] += monotonic() - now
            else:
                waiting.remove(key)
                if _due(key).exists():
                    del seconds_used[key]  # Other workers have all that is left.


def _is_rush() -> bool:
    now = timezone.now()
    fresh = FollowUp.objects.filter(kind__in=_kinds, attempts=0, due_at__lte=now)
    return (
        fresh.filter(due_at__gt=now - RUSH).count() > RUSH_PIECES
        and not fresh.filter(due_at__lt=now - LONGEST_WAIT).exists()
        and capacity.is_busy()
    )


def _due(key: str) -> QuerySet[FollowUp]:
    return FollowUp.objects.filter(kind=key, due_at__lte=timezone.now())


def _kinds_due(keys: Iterable[str]) -> list[str]:
    """Only reads, so an idle site writes nothing."""
    return [key for key in keys if _due(key).exists()] if FollowUp.objects.exists() else []


@transaction.atomic
def _claim(key: str) -> FollowUp | None:
    follow_up = _due(key).order_by("due_at", "pk").select_for_update(skip_locked=True).first()
    if follow_up:
        wait = min(FIRST_RETRY * 2 ** min(follow_up.attempts, 20), LONGEST_RETRY)
        follow_up.attempts, follow_up.due_at = follow_up.attempts + 1, timezone.now() + wait
        follow_up.save(update_fields=["attempts", "due_at"])
    return follow_up


def _attempt(follow_up: FollowUp) -> None:
    kind, row = _kinds[follow_up.kind], FollowUp.objects.filter(pk=follow_up.pk)
    try:
        prepared = kind.prepare(FinishedGame.objects.with_players().get(pk=follow_up.game_id))
        with transaction.atomic():
            # Nothing is deleted if this attempt was so slow that a later one has done the work.
            deleted, _ = row.delete()
            if deleted:
                kind.handle(prepared)
    except Exception as error:
        logger.exception("%s failed, and will be tried again", follow_up)
        row.update(error=traceback.format_exception_only(error)[-1].strip())
