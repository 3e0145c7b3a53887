from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

# Rate limits are counted here, and the default of 300 entries would forget them in a crowd.
_memory = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(_memory, name)(*args, **kwargs)

    return method


class RedisOrMemoryCache(RedisCache):
    """While Redis is down each process uses its own memory, so logins go on and their limits still count."""

    add = _or_in_memory("add")
    get = _or_in_memory("get")
    get_many = _or_in_memory("get_many")
    set = _or_in_memory("set")
    delete = _or_in_memory("delete")
