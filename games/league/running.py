"""Playing a league's deals."""

import resource
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random

from games.bots.offline import Played
from games.league.entry import Entry
from games.league.outcome import Outcome, Tally
from games.league.plan import LeagueError, Plan
from games.league.process import FILES_PER_PROCESS
from games.league.schedule import Table, schedule

SPARE_FILES = 16
FILES_TO_START_A_PROCESS = 6


def run(plan: Plan, jobs: int, on_played: Callable[[int], None]) -> Outcome:
    """A deal's tables share no entry, so up to `jobs` of them play at once and the result stays the same."""
    _allow_open_files(FILES_PER_PROCESS * len(plan.files) + FILES_TO_START_A_PROCESS * jobs + SPARE_FILES)
    entries = [
        Entry(file, plan.game.commands, _rng(plan, "entry", index).getrandbits(32), plan.limits)
        for index, file in enumerate(plan.files)
    ]
    tally = Tally(len(entries))
    seatings = schedule(len(entries), plan.seats, _rng(plan, "schedule", 0))
    # A lone table has nothing to be compared with, so stand-ins play its deal at a second.
    comparison = [(len(entries),) * plan.seats] if plan.tables == 1 else []
    try:
        with _pool(entries, jobs) as pool:
            list(pool.map(Entry.start, entries))
            each = pool.map if min(jobs, plan.tables) > 1 else map
            for deal in range(plan.deals):
                tables = next(seatings) + comparison
                for table, played in zip(
                    tables, each(partial(_play, plan, entries, deal), tables), strict=True
                ):
                    tally.add(deal, table, played)
                on_played(plan.tables)
    except OSError as error:
        raise LeagueError(f"This machine can't run a process for each entry ({error.strerror}).") from None
    return tally.outcome(plan, [entry.conduct for entry in entries])


def _play(plan: Plan, entries: Sequence[Entry], deal: int, table: Table) -> Played:
    stand_in = plan.game.stand_in
    strategies = [entries[each] if each < len(entries) else plan.game.bots[stand_in] for each in table]
    names = [entries[each].name if each < len(entries) else stand_in for each in table]
    played = plan.game.play(strategies, names, _rng(plan, "deal", deal))
    for fault in played.faults:
        if fault.seat < len(table) and table[fault.seat] < len(entries):
            entries[table[fault.seat]].conduct.add_fault(fault.message)
    return played


def _rng(plan: Plan, purpose: str, number: int) -> Random:
    return Random(f"league:{plan.seed}:{purpose}:{number}")


@contextmanager
def _pool(entries: Sequence[Entry], jobs: int) -> Iterator[Executor]:
    """Threads to wait on the entries. However the league ends, it leaves no process behind."""
    with ExitStack() as stack:
        for entry in entries:
            stack.callback(entry.close)
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        try:
            yield pool
        except BaseException:
            for entry in entries:
                entry.interrupt()
            raise


def _allow_open_files(more: int) -> None:
    needed = len(list(Path("/dev/fd").iterdir())) + more
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
    except ValueError:
        raise LeagueError(
            f"This league needs {needed} open files, and the system allows {hard}. Raise `ulimit -n`."
        ) from None
