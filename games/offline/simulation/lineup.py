"""Who takes a simulation's seats."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from games.client.strategy_files import NoStrategy, load_strategy
from games.offline.contest import Entrant
from games.offline.game import USUAL_SEATS, OfflineGame, Strategy
from games.offline.options import RunError
from games.offline.simulation.own_modules import OwnModules


def line_up(game: OfflineGame, files: Sequence[Path], bots: Sequence[str]) -> list[Entrant]:
    """The users' strategies, then the bots named; if none is, as many of the strongest usual ones as fit."""
    seats = game.rules.seats
    room = max(0, min(seats[-1], USUAL_SEATS) - len(files))
    bots = bots or game.usual[max(0, len(game.usual) - room) :]
    if unknown := [name for name in bots if name not in game.bots]:
        raise RunError(f"There is no bot called “{unknown[0]}”. Choose from {', '.join(game.bots)}.")
    if (count := len(files) + len(bots)) not in seats:
        raise RunError(f"This game seats {seats[0]} to {seats[-1]} players, not {count}.")
    names = numbered([*(file.name for file in files), *bots])
    strategies = [
        *(_load(file, index, OwnModules(file, files)) for index, file in enumerate(files)),
        *(game.bots[bot] for bot in bots),
    ]
    return list(map(Entrant, names, strategies))


def numbered(names: list[str]) -> list[str]:
    """A name that is repeated gets a number: "taker 1", "taker 2"."""
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]


def _load(file: Path, index: int, modules: OwnModules) -> Strategy:
    try:
        return partial(modules.call, modules.call(load_strategy, file, f"burncard_strategy_{index}"))
    except NoStrategy as error:
        raise RunError(error) from None
    except (Exception, SystemExit) as error:
        raise RunError(f"{file} raised {type(error).__name__} as it loaded: {error}") from None
