"""What the checkers of all three games' records share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from games.rules.refusal import Refusal

FORMAT = 1

Record = dict[str, Any]
Shape = TypeVar("Shape")
# A list in a record. Reading stops at its first bad item, since an error for each could take gigabytes.
Many = Annotated[tuple[Shape, ...], Field(fail_fast=True)]


class Discrepancy(Exception):
    """The first way in which a record is malformed, or disagrees with the rules."""


def read(shape: type[Shape], record: Record) -> Shape:
    """Fit a record to a dataclass, strictly, ignoring keys that the dataclass doesn't know."""
    try:
        parsed: Shape = _adapter(shape).validate_json(json.dumps(record), strict=True)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise Discrepancy(f"{'.'.join(map(str, first['loc'])) or 'the record'}: {first['msg']}") from None
    except RecursionError:
        raise Discrepancy("the record is nested too deeply") from None
    except ValueError:
        raise Discrepancy("the record holds a number too long to read, or holds itself") from None
    return parsed


def expect(what: str, recorded: object, computed: object) -> None:
    if recorded != computed:
        raise Discrepancy(f"{what} is {_show(recorded)}, but the rules give {_show(computed)}")


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """A recorded action that the rules refuse is a discrepancy."""
    try:
        yield
    except Refusal as refusal:
        raise Discrepancy(f"{where}: {refusal.message}") from None


def _show(value: object) -> str:
    return json.dumps(value, default=str)[:200]


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
