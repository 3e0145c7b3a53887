"""The members' waiting page is pushed, at a cost that doesn't grow with the number who wait."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from channels.db import database_sync_to_async as sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser

from accounts.access import close_sockets
from games.groups import membership, rounds, socket
from games.groups.waiting import group_topic, overview_of
from games.rooms.live.topics import Topic
from games.rooms.news import announce_topics
from tests.groups.test_groups import group_of
from tests.support.frames import PATIENCE, Socket
from tests.support.play import bid, member, run_out


class GroupPage(Socket):
    def __init__(self, code, player=None, query=""):
        WebsocketCommunicator.__init__(
            self, URLRouter(socket.websocket_urlpatterns), f"/ws/groups/{code}/{query}"
        )
        self.scope.update(user=player.user if player else AnonymousUser(), session={})


@pytest.fixture
def class_of_two(transactional_db, monkeypatch):
    # Only an announcement brings news within a test's patience.
    monkeypatch.setattr(socket, "Topic", lambda name, read, **_: Topic(name, read, 0.01, 2 * PATIENCE))
    group, people = group_of(member(), 0), [member("Ana Lopez"), member("Ben Okri")]
    for player in people:
        membership.join(group, player)
    return group, *people


async def test_a_page_hears_of_newcomers_and_of_its_table(class_of_two):
    group, ana, ben = class_of_two
    async with GroupPage(group.code, ana) as page, GroupPage(group.code, ben, "?table") as finished_table:
        first = await page.next()
        assert "You're in, Ana Lopez" in first["html"] and "2 people are" in " ".join(first["html"].split())
        assert await finished_table.next() == {"type": "view", "is_member": True, "table": None}
        await sync(lambda: membership.join(group, member()))()
        assert "3 people are" in " ".join((await page.next())["html"].split())
        room = await sync(lambda: rounds.start_round(group).rooms().get())()
        assert (await finished_table.next())["table"] == room.get_absolute_url()
        assert (await page.next())["table"] == room.get_absolute_url()


async def test_nothing_is_drawn_or_sent_while_nothing_changes(class_of_two, monkeypatch):
    group, *people = class_of_two
    reads, drawn, loop, read = asyncio.Queue(), [], asyncio.get_running_loop(), socket._read
    monkeypatch.setattr(
        socket, "_read", lambda code: loop.call_soon_threadsafe(reads.put_nowait, 1) and read(code)
    )
    async with AsyncExitStack() as stack:
        pages = [await stack.enter_async_context(GroupPage(group.code, player)) for player in people]
        for page in pages:
            await page.next()
        while not reads.empty():
            reads.get_nowait()
        monkeypatch.setattr(socket.GroupSocket, "draw", lambda *page: drawn.append(page))
        for _ in range(3):
            await sync(announce_topics)(group_topic(group.code))
            await asyncio.wait_for(reads.get(), PATIENCE)
        assert drawn == []
        assert await pages[0].ask(type="ping") == {"type": "pong"}


async def test_only_a_member_is_told_anything(class_of_two):
    group, ana, _ = class_of_two
    outsider = await sync(member)()
    for code, visitor in (group.code, outsider), (group.code, None), ("AAAAAA", ana):
        async with GroupPage(code, visitor) as page:
            assert await page.next() == {"type": "view", "is_member": False}


@pytest.mark.parametrize("how", ["removed", "logged out"])
async def test_a_page_is_cut_off_when_its_member_is(class_of_two, how):
    group, ana, _ = class_of_two
    async with GroupPage(group.code, ana) as page:
        await page.next()
        if how == "removed":
            await sync(membership.leave)(group, ana, removed=True)
        else:
            await sync(close_sockets)(ana)
        assert (await page.receive_output(PATIENCE))["type"] == "websocket.close"


def test_a_whole_group_is_read_in_five_queries_and_no_sealed_bid_shows(db, django_assert_num_queries):
    group = group_of(member(), 12)
    room = run_out(rounds.start_round(group).rooms().first())
    with django_assert_num_queries(5):
        before = overview_of(group)
    bid(room, room.seated()[0].player, 500)
    assert overview_of(group) == before
