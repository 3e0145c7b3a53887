"""What a game tells the API about itself. Each game registers an `ApiPart` in its `agent_api.py`.

Agents can play a game that has none, but the OpenAPI file and the guide won't describe it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from games.rooms.concerns import Concern
from games.rooms.game import all_games
from games.rules.room import Ready


class Code(NamedTuple):
    status: int
    meaning: str


@dataclass(frozen=True)
class ApiPart:
    """`view` and `commands` are dataclasses. `errors` holds the game's refusals, under their headings."""

    view: type
    commands: tuple[type, ...]
    errors: Mapping[str, Mapping[str, Code]] = field(default_factory=dict)


api_parts = Concern[ApiPart]("agent_api")


def game_keys() -> list[str]:
    return [game.key for game in all_games()]


def command_types() -> list[Any]:
    return [*dict.fromkeys(command for part in api_parts.parts() for command in part.commands), Ready]


def _check_game(key: str) -> str:
    if key not in game_keys():
        *others, last = map(repr, game_keys())
        raise PydanticCustomError(
            "literal_error", "Input should be {keys}", {"keys": f"{', '.join(others)} or {last}"}
        )
    return key


# Checked against the registry as each request arrives.
GameKey = Annotated[str, AfterValidator(_check_game)]
