"""Playing a league's deals."""

import resource
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from random import Random

from games.offline.contest import Contest, Entrant
from games.offline.league.isolated import IsolatedStrategy
from games.offline.league.plan import League
from games.offline.league.process import FILES_PER_PROCESS
from games.offline.league.results import EntryResults, LeagueResults, Meetings
from games.offline.options import RunError
from games.offline.schedule import schedule
from games.offline.tally import Tally

SPARE_FILES = 16
FILES_TO_START_A_PROCESS = 6


def run(plan: League, jobs: int, on_played: Callable[[int], None]) -> LeagueResults:
    """A deal's tables share no entry, so up to `jobs` of them play at once and the result stays the same."""
    _allow_open_files(FILES_PER_PROCESS * len(plan.files) + FILES_TO_START_A_PROCESS * jobs + SPARE_FILES)
    names = [file.stem for file in plan.files]
    entries = [
        IsolatedStrategy(file, plan.game.rules.commands, _rng(plan, index).getrandbits(32), plan.limits)
        for index, file in enumerate(plan.files)
    ]
    contest = Contest(plan.game, list(map(Entrant, names, entries)), plan.seed)
    tally, meetings = Tally(contest), Meetings(len(entries))
    seatings_by_deal = islice(schedule(len(entries), plan.seats, _rng(plan, "schedule")), plan.deals)
    try:
        with _pool(entries, jobs) as pool:
            list(pool.map(IsolatedStrategy.start, entries))
            for deal, seatings in enumerate(seatings_by_deal):
                tables = contest.play_deal(deal, seatings, pool.map if min(jobs, plan.tables) > 1 else map)
                meetings.add(seatings, tally.add(deal, tables))
                on_played(plan.tables)
    except OSError as error:
        raise RunError(f"This machine can't run a process for each entry ({error.strerror}).") from None
    against, ranked = meetings.head_to_head(), []
    for placing in tally.standings(range(len(entries))):
        entry, conduct = placing.entry, entries[placing.entry].conduct
        # The process has reported its own faults. These are the moves that the rules refused.
        for fault, turns in tally.faults[entry].most_common():
            conduct.add_fault(fault, turns)
        profit, win_rate = tally.profit(entry).mean, tally.win_rate(entry).mean
        ranked.append(EntryResults(names[entry], placing, profit, win_rate, against[entry], conduct))
    return LeagueResults(plan, ranked, tally.voids)


def _rng(plan: League, purpose: str | int) -> Random:
    return Random(f"league:{plan.seed}:{purpose}")


@contextmanager
def _pool(entries: Sequence[IsolatedStrategy], jobs: int) -> Iterator[Executor]:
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
        raise RunError(
            f"This league needs {needed} open files, and the system allows {hard}. Raise `ulimit -n`."
        ) from None
