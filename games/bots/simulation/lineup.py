"""Who takes a simulation's seats."""

from collections.abc import Sequence
from pathlib import Path

from games.bots.simulation.game import USUAL_SEATS, Game
from games.bots.tournament import Entrant, Strategy
from games.client.strategy_files import NoStrategy, load_strategy


class SimulationError(Exception):
    """Why a simulation can't start or go on, in a sentence for its user."""


def line_up(game: Game, files: Sequence[Path], bots: Sequence[str]) -> list[Entrant]:
    """The users' strategies, then the bots named; if none is, as many of the strongest usual ones as fit."""
    room = max(0, min(game.seats[-1], USUAL_SEATS) - len(files))
    bots = bots or game.usual[max(0, len(game.usual) - room) :]
    if unknown := [name for name in bots if name not in game.bots]:
        raise SimulationError(f"There is no bot called “{unknown[0]}”. Choose from {', '.join(game.bots)}.")
    if (count := len(files) + len(bots)) not in game.seats:
        raise SimulationError(f"This game seats {game.seats[0]} to {game.seats[-1]} players, not {count}.")
    names = numbered([*(file.name for file in files), *bots])
    strategies = [
        *(_load(file, index) for index, file in enumerate(files)),
        *(game.bots[bot] for bot in bots),
    ]
    return list(map(Entrant, names, strategies))


def numbered(names: list[str]) -> list[str]:
    """A name that is repeated gets a number: "taker 1", "taker 2"."""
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
