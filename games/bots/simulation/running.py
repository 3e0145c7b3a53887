"""Playing a simulation's deals, in this process or shared among several."""

import json
import random
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from math import ceil
from pathlib import Path

from games.bots.simulation.built_in import built_in_games
from games.bots.simulation.game import Offered
from games.bots.simulation.lineup import SimulationError, line_up
from games.bots.tournament import Deal, Entrant, games_per_deal, play_game
from games.rules.records import Record

BATCHES = 100
LARGEST_BATCH = 200


@dataclass(frozen=True)
class Plan:
    """All that a worker process needs. Functions from users' files can't be sent, so it loads its own."""

    game: str
    games: int
    seed: int = 0
    files: tuple[Path, ...] = ()
    bots: tuple[str, ...] = ()
    records: Path | None = None
    offered: Offered = built_in_games


def entrants(plan: Plan) -> list[Entrant]:
    random.seed(plan.seed)
    return line_up(plan.offered()[plan.game], plan.files, plan.bots)


def run(
    plan: Plan, seated: list[Entrant], jobs: int, start_worker: Callable[[], object] | None = None
) -> Iterator[list[Deal]]:
    """Batches of finished deals, in order. The number of jobs changes nothing but the speed."""
    deals = range(ceil(plan.games / games_per_deal(seated)))
    size = max(1, min(LARGEST_BATCH, len(deals) // BATCHES))
    batches = (deals[start : start + size] for start in deals[::size])
    if jobs == 1:
        yield from (_play_batch(plan, seated, batch) for batch in batches)
        return
    pool = ProcessPoolExecutor(min(jobs, len(deals)), initializer=start_worker)
    try:
        yield from pool.map(partial(_work, plan), batches)
    except BrokenExecutor:
        raise SimulationError("A worker process died. Try --jobs 1 to see why.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_workers_entrants = cache(entrants)


def _work(plan: Plan, batch: range) -> list[Deal]:
    return _play_batch(plan, _workers_entrants(plan), batch)


def _play_batch(plan: Plan, seated: list[Entrant], batch: range) -> list[Deal]:
    return [_play_deal(plan, seated, number) for number in batch]


def _play_deal(plan: Plan, seated: list[Entrant], number: int) -> Deal:
    game = plan.offered()[plan.game]
    seats = len(seated) + len(game.house)
    deal = Deal(scores=[0] * seats, wins=[0] * seats)
    # A user's strategy may well call `random.random()`, and should still be repeatable.
    random.seed(f"strategies:{plan.seed}:{number}")
    turns = games_per_deal(seated)
    for index in range(number * turns, min(plan.games, (number + 1) * turns)):
        played, seating = play_game(game.play, seated, plan.seed, index)
        deal.add(played, seating)
        if plan.records:
            _save(plan.records / f"{plan.game}-{index + 1:0{len(str(plan.games))}}.json", played.record())
    return deal


def _save(path: Path, record: Record) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record) + "\n")
    except OSError as error:
        raise SimulationError(f"{error.filename or path} can't be written ({error.strerror}).") from None
