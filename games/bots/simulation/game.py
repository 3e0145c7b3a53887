from collections.abc import Callable, Mapping
from dataclasses import dataclass

from games.bots.tournament import Play, Strategy

USUAL_SEATS = 4


@dataclass(frozen=True)
class Game:
    """What a simulation or a league needs to know of a game.

    `usual` is the table when nobody is named. `stand_in` is the bot that fills a league's spare seats.
    `commands` are the dataclasses that a strategy may return. `house` names the seats that the game adds by
    itself. A score of `per_unit` is shown as one `unit`.
    """

    play: Play
    bots: Mapping[str, Strategy]
    usual: tuple[str, ...]
    stand_in: str
    commands: tuple[type, ...]
    seats: range
    noun: str
    unit: str
    per_unit: int = 1
    can_void: bool = False
    house: tuple[str, ...] = ()


# Returns the games on offer, by key. Worker processes call it too, so it must be a module-level function.
Offered = Callable[[], Mapping[str, Game]]
