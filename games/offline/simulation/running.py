"""Playing a simulation's deals, in this process or shared among several."""

import json
import random
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from math import ceil
from pathlib import Path

from games.offline.built_in import built_in_games
from games.offline.contest import Contest
from games.offline.game import Offered
from games.offline.options import RunError
from games.offline.schedule import rotations
from games.offline.simulation.lineup import line_up
from games.offline.tally import Tally
from games.rules.records import Record

BATCHES = 100
LARGEST_BATCH = 200


@dataclass(frozen=True)
class Simulation:
    """All that a worker process needs. Functions from users' files can't be sent, so it loads its own."""

    game: str
    games: int
    seed: int = 0
    files: tuple[Path, ...] = ()
    bots: tuple[str, ...] = ()
    records: Path | None = None
    offered: Offered = built_in_games


def set_up(plan: Simulation) -> Contest:
    random.seed(plan.seed)
    game = plan.offered()[plan.game]
    return Contest(game, line_up(game, plan.files, plan.bots), plan.seed)


def run(
    plan: Simulation, contest: Contest, jobs: int, start_worker: Callable[[], object] | None = None
) -> Iterator[Tally]:
    """The totals of each batch of deals, in order. The number of jobs changes nothing but the speed."""
    deals = range(ceil(plan.games / len(rotations([each.strategy for each in contest.entrants]))))
    size = max(1, min(LARGEST_BATCH, len(deals) // BATCHES))
    batches = (deals[start : start + size] for start in deals[::size])
    if jobs == 1:
        yield from (_play_batch(plan, contest, batch) for batch in batches)
        return
    pool = ProcessPoolExecutor(min(jobs, len(deals)), initializer=start_worker)
    try:
        yield from pool.map(partial(_work, plan), batches)
    except BrokenExecutor:
        raise RunError("A worker process died. Try --jobs 1 to see why.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_workers_contest = cache(set_up)


def _work(plan: Simulation, batch: range) -> Tally:
    return _play_batch(plan, _workers_contest(plan), batch)


def _play_batch(plan: Simulation, contest: Contest, batch: range) -> Tally:
    tally, seatings = Tally(contest), rotations([each.strategy for each in contest.entrants])
    for deal in batch:
        # A user's strategy may well call `random.random()`, and should still be repeatable.
        random.seed(f"strategies:{plan.seed}:{deal}")
        games = range(plan.games)[deal * len(seatings) :][: len(seatings)]
        tables = contest.play_deal(deal, seatings[: len(games)])
        tally.add(deal, tables)
        if plan.records:
            # This leaves out any table of stand-ins, which comes last.
            for game, (seating, match) in zip(games, tables, strict=False):
                path = plan.records / f"{plan.game}-{game + 1:0{len(str(plan.games))}}.json"
                _save(path, match.record([each.name for each in contest.seated(seating)]))
    return tally


def _save(path: Path, record: Record) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record) + "\n")
    except OSError as error:
        raise RunError(f"{error.filename or path} can't be written ({error.strerror}).") from None
