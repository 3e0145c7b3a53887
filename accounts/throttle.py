from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache


@dataclass
class Throttle:
    """Allows each caller `most` uses in the `minutes` after their first. Every process shares the count."""

    name: str
    most: int
    minutes: int

    def is_spent(self, caller: object) -> bool:
        return bool(cache.get(self._key(caller), 0) >= self.most)

    def spend(self, caller: object) -> None:
        # `incr` raises if the count has expired since `add` looked.
        with suppress(ValueError):
            if not cache.add(self._key(caller), 1, self.minutes * 60):
                cache.incr(self._key(caller))

    def _key(self, caller: object) -> str:
        return f"throttle:{self.name}:{caller}"
