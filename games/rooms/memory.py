"""Two caches in each process's memory, which save a move most of its queries."""

import pickle
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db import transaction

from games.rooms.models import Room

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# Enough for every game in play on a busy server.
ANSWERS_KEPT = 2048

_caches: list[Any] = []


def cached_forever(function: Function) -> Function:
    """For an immutable value that can never change again, such as a dealt lot's cards."""
    _caches.append(cached := lru_cache(ANSWERS_KEPT)(function))
    return cast(Function, cached)


@cached_forever
def _answers_for(code: str, version: int) -> dict[Hashable, bytes]:
    return {}


def cached_per_room_version(
    read: Callable[Concatenate[Room, Arguments], Answer],
) -> Callable[Concatenate[Room, Arguments], Answer]:
    """For what only a public change can alter, such as the street that a lot is on. Not for sealed moves.

    The answer is stored frozen, as a pickle, so every caller gets a copy of its own and may change it.
    """

    @wraps(read)
    def recall(room: Room, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        if room.has_news:  # Rows have changed under this lock, and the version rises only at its exit.
            return read(room, *args, **kwargs)
        answers, key = _answers_for(room.code, room.version), (read, args, *kwargs.items())
        if frozen := answers.get(key):
            return cast(Answer, pickle.loads(frozen))
        answer = read(room, *args, **kwargs)
        # Cache only after commit: after a rollback, the same version number can describe different rows.
        transaction.on_commit(partial(answers.setdefault, key, pickle.dumps(answer)))
        return answer

    return recall


def forget_all() -> None:
    for cached in _caches:
        cached.cache_clear()
