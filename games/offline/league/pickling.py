"""Pickles views about twice as fast as `pickle.dumps`, which looks up a dataclass's fields every time."""

import io
import pickle
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any


def dumps(message: object) -> bytes:
    _Pickler(out := io.BytesIO()).dump(message)
    return out.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind: type = type(value)
        if names := _arguments(kind):
            return kind, tuple([getattr(value, name) for name in names])
        return NotImplemented


@cache
def _arguments(kind: type) -> tuple[str, ...]:
    """The fields of a dataclass that can be made again by passing them in order."""
    if is_dataclass(kind) and all(each.init and not each.kw_only for each in fields(kind)):
        return tuple(each.name for each in fields(kind))
    return ()
