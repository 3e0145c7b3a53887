"""Times one player's bids while a class signs up at once: `python -m benchmarks.sign_ups [--production]`."""

import argparse
import asyncio
import re
import time
from random import Random

import httpx

from benchmarks.live import harness
from benchmarks.live.player import Log, Player

PEOPLE = 60
SECONDS_BETWEEN_BIDS = 0.1


async def sign_up(client: httpx.AsyncClient, number: int, start: asyncio.Barrier) -> bool:
    page = await client.get("/accounts/signup/")
    form = {
        "csrfmiddlewaretoken": re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[0],
        "name": f"Pupil {number}",
        "email": f"pupil{number}@example.test",
        "password1": "seven burn cards",
    }
    await start.wait()
    answer = await client.post("/accounts/signup/", data=form)
    await client.aclose()
    return "sessionid" in answer.cookies


async def measure(url: str) -> None:
    from benchmarks.live import crowd

    room = await crowd.in_database(lambda: crowd.seat("auction", crowd.log_in(2), 0, clock_seconds=120))
    log = Log()
    bidder, rival = (
        Player([url], room.code, "auction", login.player.pk, login.cookie, log, Random(1))
        for login in room.logins
    )
    sockets = [asyncio.create_task(player.stay_connected()) for player in (bidder, rival)]
    # Plain HTTP needs no certificates, and loading them for each client would delay the bids.
    clients = [
        httpx.AsyncClient(base_url=url, timeout=90, trust_env=False, verify=False) for _ in range(PEOPLE)
    ]
    while (await bidder.next_view())["stage"] != "open":
        pass

    started, start = time.monotonic(), asyncio.Barrier(PEOPLE)
    sign_ups = asyncio.gather(*(sign_up(client, number, start) for number, client in enumerate(clients)))
    while not sign_ups.done():
        await bidder.move(bidder.view["phase"])
        await asyncio.sleep(SECONDS_BETWEEN_BIDS)
    for socket in sockets:
        socket.cancel()

    waits = sorted(seconds * 1000 for _, seconds in log.acks)
    print(f"{sum(sign_ups.result())} of {PEOPLE} signed up, in {time.monotonic() - started:.1f} s.")
    print(f"{len(waits)} bids: median {waits[len(waits) // 2]:.0f} ms, slowest {waits[-1]:.0f} ms.")
    print(f"Bids refused: {sum(log.refusals.values())}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--production", action="store_true", help="use PostgreSQL, Redis and Celery")
    embedded = not parser.parse_args().production
    with harness.new_stack() as stack:
        servers = harness.start(stack, embedded=embedded, webs=1, workers=1)
        asyncio.run(measure(servers.webs[0].url))


if __name__ == "__main__":
    main()
