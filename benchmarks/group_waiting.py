"""What a group of 200 on its waiting page costs a web server, and a game played beside it:

python -m benchmarks.group_waiting
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from itertools import count
from statistics import median
from typing import TYPE_CHECKING

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.live import harness
from config.stack.process import Process

if TYPE_CHECKING:
    from benchmarks.live.crowd import Login

MEMBERS = 200
SECONDS = 5
BIDS_PER_SECOND = 10


def open_socket(web: Process, path: str, login: "Login") -> connect:
    url = web.url.replace("http", "ws", 1) + path
    headers = {"Cookie": login.cookie}
    return connect(url, origin=Origin(web.url), additional_headers=headers, max_queue=None, proxy=None)


async def measure(
    web: Process, bidder: ClientConnection, each_second: Callable[[], Awaitable[object]] | None = None
) -> dict[str, float]:
    """The server's share of a core, and the time to acknowledge a bid."""
    waits, cpu_before, started = [], harness.cpu_seconds(web.pid), time.perf_counter()
    for number in range(SECONDS * BIDS_PER_SECOND):
        if each_second and number % BIDS_PER_SECOND == 0:
            await each_second()
        sent = time.perf_counter()
        await bidder.send(json.dumps({"type": "bid", "amount": number, "phase": 1}))
        while (reply := json.loads(await bidder.recv()))["type"] in ("view", "own"):
            pass
        assert reply["type"] == "ack", reply
        waits.append((time.perf_counter() - sent) * 1000)
        await asyncio.sleep(1 / BIDS_PER_SECOND)
    cores = (harness.cpu_seconds(web.pid) - cpu_before) / (time.perf_counter() - started)
    return {
        "cores": round(cores, 3),
        "bid_median_ms": round(median(waits), 1),
        "bid_worst_ms": round(max(waits)),
    }


def run(web: Process) -> dict[str, dict[str, float]]:
    from accounts.models import Player
    from benchmarks.live import crowd
    from games.groups import membership

    host, bidder, rival, *members = crowd.log_in(MEMBERS + 3)
    setup = {"pace": "timed", "clock_seconds": 30, "table_size": 4, "lots": 5, "same_lots": False}
    group = membership.create_group(host.player, host_plays=False, game="auction", **setup)
    for login in members:
        membership.join(group, login.player)
    table = crowd.seat("auction", [bidder, rival], 0, clock_seconds=120)
    turns = count()

    def come_or_go() -> None:
        """Every page shows the number of people, so this changes all of them."""
        visitor: Player = members[-1].player
        (membership.join if next(turns) % 2 else membership.leave)(group, visitor)

    async def play() -> dict[str, dict[str, float]]:
        async with AsyncExitStack() as sockets:
            game = await sockets.enter_async_context(open_socket(web, f"/ws/rooms/{table.code}/", bidder))
            while json.loads(await game.recv())["stage"] != "open":
                pass
            figures = {"nobody waiting": await measure(web, game)}
            path = f"/ws/groups/{group.code}/"
            pages = [await sockets.enter_async_context(open_socket(web, path, login)) for login in members]
            for page in pages:
                assert json.loads(await page.recv())["is_member"]
            figures["200 waiting"] = await measure(web, game)
            figures["200 waiting, and every page changing each second"] = await measure(
                web, game, lambda: asyncio.to_thread(come_or_go)
            )
            return figures

    return asyncio.run(play())


if __name__ == "__main__":
    with harness.new_stack() as stack:
        [server] = harness.start(stack, embedded=False, webs=1, workers=1).webs
        print(json.dumps(run(server), indent=2))
