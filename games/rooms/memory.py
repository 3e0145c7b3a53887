"""What can no longer change, such as a dealt lot's cards, may be remembered by a process."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Enough for every game in play on a busy server.
ANSWERS_KEPT = 2048

_caches: list[Any] = []


def remembered(function: Function) -> Function:
    _caches.append(cached := lru_cache(ANSWERS_KEPT)(function))
    return cast(Function, cached)


def forget_all() -> None:
    for cached in _caches:
        cached.cache_clear()
