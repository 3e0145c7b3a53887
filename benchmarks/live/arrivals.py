"""For a full house: tables of players who arrive steadily, and are let in only while the site has room."""

import asyncio
import time
from contextlib import AsyncExitStack
from math import ceil
from random import Random

from benchmarks.live import crowd, harness, load
from benchmarks.live.crowd import Login, in_database
from benchmarks.live.player import Log, Player
from games.rooms.capacity import FULL_FOR, is_full

STARTS_IN_SECONDS = 3
# Longer than a site stays full for having run late.
SHUT_SECONDS = FULL_FOR.total_seconds() + 5
MOST_FILLING_SECONDS = 420


class Door:
    def __init__(self, tables: list[list[Login]], urls: list[str], log: Log, rng: Random) -> None:
        self.waiting, self.urls, self.log, self.rng = tables, urls, log, rng
        self.players: list[Player] = []
        self.shut_or_empty = asyncio.Event()
        self._admitted_at = time.time()
        # On a thread of this process, seating would delay the players, and be measured as the server's delay.
        self._usher = harness.other_processes(1)

    async def keep_admitting(self, seconds: int, sockets: AsyncExitStack) -> None:
        """Tables ask at the rate that would seat them all in `seconds`. Those turned away ask again."""
        gap = seconds / len(self.waiting)
        await asyncio.wrap_future(sockets.enter_context(self._usher).submit(time.time))
        async with asyncio.TaskGroup() as tasks:
            while self.waiting:
                if await in_database(is_full):
                    self.shut_or_empty.set()
                    await asyncio.sleep(ceil(gap))
                else:
                    self._admitted_at = time.time()
                    tasks.create_task(self._admit(self.waiting.pop(), len(self.waiting), sockets))
                    await asyncio.sleep(gap)
            self.shut_or_empty.set()

    async def until_filled(self) -> None:
        """A site takes a rush in gradually, so wait until it takes no more."""
        give_up_at = time.time() + MOST_FILLING_SECONDS
        while self.waiting and time.time() < min(self._admitted_at + SHUT_SECONDS, give_up_at):
            await asyncio.sleep(1)

    async def _admit(self, logins: list[Login], number: int, sockets: AsyncExitStack) -> None:
        game, url = crowd.GAMES[number % len(crowd.GAMES)], self.urls[number % len(self.urls)]
        room = await asyncio.wrap_future(self._usher.submit(crowd.seat, game, logins, STARTS_IN_SECONDS))
        players = await sockets.enter_async_context(load.connected([room], [url], self.log, self.rng))
        self.players += players
        await asyncio.gather(*map(load.at_the_real_pace, players))
