import asyncio
import threading

import httpx
import pytest

from games.api.routing import AgentRequests
from games.rooms import seating
from games.rooms.live.background import in_database
from games.rooms.live.hub import hub
from tests.api.agents import PATIENCE, agent
from tests.support.play import private_room

pytestmark = pytest.mark.django_db(transaction=True)


async def test_long_polls_hold_no_threads_wake_together_and_are_limited(settings):
    settings.SOCKETS_PER_PLAYER = polls = 12
    host, guest = await in_database(agent), await in_database(agent)
    room = await in_database(lambda: private_room(host.player, game="books", start=False))
    url = f"http://localhost/api/v1/rooms/{room.code}/next?after={room.version}"
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(AgentRequests()), headers=host.headers
    ) as http:
        assert (await http.get(f"{url}&seconds=0")).json()["version"] == room.version
        threads = threading.active_count()
        waiting = [asyncio.create_task(http.get(url)) for _ in range(polls)]
        async with asyncio.timeout(PATIENCE):
            while len(hub.rooms.get(room.code, ())) < polls:
                await in_database(lambda: None)
        assert threading.active_count() <= threads + settings.DATABASE_THREADS

        refused = await http.get(url)
        assert (refused.json()["code"], refused.headers["Retry-After"]) == ("too_many_sockets", "1")

        await in_database(lambda: seating.join(room.code, guest.player))
        assert {len(answer.json()["seated"]) for answer in await asyncio.gather(*waiting)} == {2}
    assert room.code not in hub.rooms
