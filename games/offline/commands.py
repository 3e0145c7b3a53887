"""Checking what a strategy returned. Every process of a league imports this, so it imports little."""

from functools import cache
from typing import Any, get_type_hints

from games.rules.refusal import Refusal


def well_formed(commands: object, allowed: tuple[type, ...]) -> list[Any] | tuple[Any, ...]:
    """What a strategy returned, if it is a list of the allowed commands. Otherwise, raises Refusal."""
    if not isinstance(commands, list | tuple):
        raise Refusal("bad_command", f"A strategy returns a list of commands, not {type(commands).__name__}.")
    for command in commands:
        kind: type = type(command)
        if kind not in allowed:
            raise Refusal("bad_command", f"{kind.__name__} isn't a command in this game.")
        for name, wanted in _plain_fields(kind):
            if (found := type(getattr(command, name))) is not wanted:
                raise Refusal(
                    "bad_command", f"{kind.__name__}.{name} must be {wanted.__name__}, not {found.__name__}."
                )
    return commands


@cache
def _plain_fields(kind: type) -> list[tuple[str, type]]:
    return [(name, hint) for name, hint in get_type_hints(kind).items() if hint in (int, str)]
