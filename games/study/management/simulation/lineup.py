"""The games that can be simulated, and who takes their seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from games.bots import auction, auction_offline, books, books_offline, tickets, tickets_offline
from games.bots.tournament import Entrant, Play, Strategy
from games.client.strategy_files import NoStrategy, load_strategy
from games.markets.samples import sample_quotes
from games.rules.auction import bidding
from games.rules.books import play as books_rules
from games.rules.tickets import play as tickets_rules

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


GAMES = {
    "auction": Game(
        play=auction_offline.player(sample_quotes()),
        bots=auction.STRATEGIES,
        usual=("novice", "steady", "sharp"),
        seats=range(bidding.MIN_SEATS, bidding.MAX_SEATS + 1),
        noun="lot",
        unit="dollars",
        per_unit=100,
    ),
    "books": Game(
        play=books_offline.play,
        bots=books.STRATEGIES,
        usual=("taker", "taker", "chaser", "maker"),
        seats=range(books_rules.MIN_SEATS, books_rules.MAX_SEATS + 1),
        noun="table",
        unit="tokens",
        can_void=True,
    ),
    "tickets": Game(
        play=tickets_offline.play,
        bots=tickets.STRATEGIES,
        usual=("random",),
        seats=range(tickets_rules.MIN_PLAYERS, tickets_rules.MAX_PLAYERS + 1),
        noun="table",
        unit="tokens",
        can_void=True,
        house=(tickets_rules.SAGE_NAME,),
    ),
}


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
