"""Faults that kill nothing: frozen processes, a stalled database and held locks, each across a deadline."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import cycle, islice

from django.db import connection, transaction

from benchmarks.live.drill import LAST_MOMENT_SECONDS, Drill
from benchmarks.live.harness import Servers
from benchmarks.live.player import Player
from games.rooms.models import Room

# What is held up and for how many seconds, on both sides of the five that make an outage.
STALLS = (
    *(("web", 4), ("room", 2), ("database", 2), ("web", 8), ("worker", 3), ("database", 4)),
    *(("room", 6), ("web", 1), ("database", 1), ("database", 7), ("worker", 7), ("web", 2)),
)
# Long enough for each server to report who has reconnected to it.
PAUSE_SECONDS = 1.5
PATIENCE_SECONDS = 90


async def do_stalls(drill: Drill, servers: Servers, count: int) -> None:
    for number, (what, seconds) in enumerate(islice(cycle(STALLS), count), 1):
        await asyncio.sleep(PAUSE_SECONDS)
        player = await asyncio.wait_for(_about_to_move(drill), PATIENCE_SECONDS)
        name, stall = _choose(what, player, servers)
        print(f"{number}: {name} for {seconds} s, at move {len(drill.log.acks)}", flush=True)
        await asyncio.to_thread(_hold, stall, seconds)


async def _about_to_move(drill: Drill) -> Player:
    earliest = LAST_MOMENT_SECONDS[1]
    while True:
        for player, deadline in drill.deadlines.items():
            if earliest < deadline - time.time() < earliest + 0.3:
                return player
        await asyncio.sleep(0.05)


def _choose(what: str, player: Player, servers: Servers) -> tuple[str, AbstractContextManager[None]]:
    candidates = {
        "web": [web for web in servers.webs if web.url == player.url],
        "worker": servers.workers,
        "database": [process for process in servers.others if process.name == "postgres"],
    }
    if victims := candidates.get(what):
        return f"freeze {victims[0].name} ({victims[0].pid})", victims[0].frozen()
    # The embedded site has no worker or database server. There, this lock stalls the whole database.
    return f"hold the lock of {player.code}", _lock_held(player.code)


@contextmanager
def _lock_held(code: str) -> Iterator[None]:
    with transaction.atomic():
        Room.objects.select_for_update().get(pk=code)
        yield


def _hold(stall: AbstractContextManager[None], seconds: float) -> None:
    try:
        with stall:
            time.sleep(seconds)
    finally:
        connection.close()
