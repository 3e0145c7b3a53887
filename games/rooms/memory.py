"""What a process may remember: what can no longer change, and what changes only with a room's version."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

from django.db import transaction

from games.rooms.models import Room

Function = TypeVar("Function", bound=Callable[..., Any])
Answer = TypeVar("Answer")

# Enough for every game in play on a busy server.
ANSWERS_KEPT = 2048

_caches: list[Any] = []


def remembered(function: Function) -> Function:
    """For what is fixed for good, such as a dealt lot's cards."""
    _caches.append(cached := lru_cache(ANSWERS_KEPT)(function))
    return cast(Function, cached)


def until_it_changes(read: Callable[[Room], Answer]) -> Callable[[Room], Answer]:
    """For what only a public change can alter, such as the street that a lot is on. Never for sealed moves.

    Threads share the answer, so leave it as it is. A step alters rows before the version rises, and so must
    read for itself.
    """
    latest: Callable[[str], dict[str, Any]] = remembered(lambda code: {})

    @wraps(read)
    def recall(room: Room) -> Answer:
        memo, version = latest(room.code), room.version
        known, answer = memo.get("entry", (None, None))
        if known != version:
            answer = read(room)
            # A version that is rolled back will be used again, for something else.
            transaction.on_commit(partial(memo.update, entry=(version, answer)))
        return cast(Answer, answer)

    return recall


def forget_all() -> None:
    for cached in _caches:
        cached.cache_clear()
