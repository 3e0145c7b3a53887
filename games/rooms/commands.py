"""Turns the JSON that a browser or an agent sent into a game's command, and back again for the log."""

import json
import operator
from dataclasses import dataclass
from functools import cache, reduce
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from games.rooms.game import Game
from games.rules.refusal import Refusal
from games.rules.room import DismissHints, Here, Ready


@dataclass(frozen=True, slots=True, kw_only=True)
class MayLockIn:
    """A base for a move that can also make its seat ready, so that either both count or neither does."""

    lock_in: bool = False


def locks_in(command: Any) -> bool:
    return isinstance(command, MayLockIn) and command.lock_in


def parse_command(game: Game[Any], payload: dict[str, Any]) -> Any:
    return read_command(game, json.dumps(payload))


def write_command(game: Game[Any], command: Any) -> str:
    return _adapter(game.commands).dump_json(command).decode()


def read_command(game: Game[Any], text: str) -> Any:
    try:
        return _adapter(game.commands).validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][1]) if len(first["loc"]) > 1 else ""
        if not field:
            raise Refusal("unknown_command", "This game has no such command.") from None
        if first["type"] == "missing":
            raise Refusal("bad_command", f"The {field} is missing.") from None
        if first["type"].startswith("int_"):
            raise Refusal("bad_command", f"The {field} must be a whole number.") from None
        raise Refusal("bad_command", f"{field.capitalize()}: {first['msg']}.") from None


@cache
def _adapter(commands: tuple[type, ...]) -> TypeAdapter[Any]:
    union: Any = reduce(operator.or_, (*commands, Ready, DismissHints, Here))
    return TypeAdapter(Annotated[union, Field(discriminator="type")])
