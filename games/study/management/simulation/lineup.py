"""The games that can be simulated, and who takes their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from games.bots.tournament import Entrant, Play, Strategy
from games.client.strategy_files import NoStrategy, load_strategy
from games.rooms.concerns import Concern

USUAL_SEATS = 4


class SimulationError(Exception):
    """Why a simulation can't start or go on, in a sentence for its user."""


@dataclass(frozen=True)
class Game:
    """`usual` is the table when nobody is named. `house` names the seats that the game adds by itself."""

    play: Play
    bots: Mapping[str, Strategy]
    usual: tuple[str, ...]
    seats: range
    noun: str
    unit: str
    per_unit: int = 1
    can_void: bool = False
    house: tuple[str, ...] = ()


simulations = Concern[Game]("simulation")


def simulated_games() -> dict[str, Game]:
    """Each game that has registered itself in its `simulation.py`, by its key."""
    return {game.key: simulation for game, simulation in simulations.all()}


def line_up(game: Game, files: Sequence[Path], bots: Sequence[str]) -> list[Entrant]:
    """The users' strategies, then the bots named; if none is, as many of the strongest usual ones as fit."""
    room = max(0, min(game.seats[-1], USUAL_SEATS) - len(files))
    bots = bots or game.usual[max(0, len(game.usual) - room) :]
    if unknown := [name for name in bots if name not in game.bots]:
        raise SimulationError(f"There is no bot called “{unknown[0]}”. Choose from {', '.join(game.bots)}.")
    if (count := len(files) + len(bots)) not in game.seats:
        raise SimulationError(f"This game seats {game.seats[0]} to {game.seats[-1]} players, not {count}.")
    names = _numbered([*(file.name for file in files), *bots])
    strategies = [
        *(_load(file, index) for index, file in enumerate(files)),
        *(game.bots[bot] for bot in bots),
    ]
    return list(map(Entrant, names, strategies))


def _numbered(names: list[str]) -> list[str]:
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def _load(file: Path, index: int) -> Strategy:
    try:
        return load_strategy(file, f"burncard_strategy_{index}")
    except NoStrategy as error:
        raise SimulationError(error) from None
    except (Exception, SystemExit) as error:
        raise SimulationError(f"{file} raised {type(error).__name__} as it loaded: {error}") from None
