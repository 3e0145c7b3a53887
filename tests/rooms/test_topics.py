import asyncio
from contextlib import ExitStack, suppress

import pytest
from channels.db import database_sync_to_async as sync
from django.db import OperationalError, transaction

from games.rooms.live import topics
from games.rooms.live.topics import Topic, listen
from games.rooms.news import announce_topics, announced
from tests.support.frames import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


class Board:
    """Something to follow, which counts its readings."""

    def __init__(self, shortest_gap=0.01, longest_gap=2 * PATIENCE):
        self.value, self.readings, self.failures_left = 0, 0, 0
        self.topic = Topic("board", self.read, shortest_gap, longest_gap)

    def read(self):
        self.readings += 1
        if self.failures_left:
            self.failures_left -= 1
            raise OperationalError
        return self.value

    async def change(self, *values):
        for self.value in values:
            await sync(announce_topics)("board")


async def heard(listener):
    (value,) = await asyncio.wait_for(listener.next(), PATIENCE)
    return value


async def test_a_change_is_read_once_for_all_listeners():
    board = Board()
    with ExitStack() as stack:
        listeners = [stack.enter_context(listen(board.topic)) for _ in range(50)]
        assert [await heard(listener) for listener in listeners] == [0] * 50
        await board.change(1)
        assert [await heard(listener) for listener in listeners] == [1] * 50
    assert board.readings == 2


async def test_a_burst_of_changes_waits_for_the_shortest_gap():
    board = Board(shortest_gap=PATIENCE)
    with listen(board.topic) as listener:
        await heard(listener)
        await board.change(*range(1, 20))
    assert board.readings == 1


async def test_a_lost_push_is_made_up_for():
    board = Board(longest_gap=0.05)
    with listen(board.topic) as listener:
        await heard(listener)
        board.value = 1
        assert await heard(listener) == 1


async def test_a_newcomer_is_never_given_a_reading_from_before_it_came():
    board = Board()
    with listen(board.topic) as first:
        await heard(first)
        board.value = 1
        with listen(board.topic) as second:
            assert await heard(second) == 1


async def test_a_topic_without_listeners_is_forgotten_and_never_read():
    board = Board()
    with listen(board.topic) as listener:
        await heard(listener)
    async with asyncio.timeout(PATIENCE):
        while topics._readers:
            await board.change(1)
    assert board.readings == 1


async def test_a_first_reading_that_fails_is_raised_and_a_later_one_is_tried_again(monkeypatch):
    monkeypatch.setattr(topics, "RETRY_SECONDS", 0)
    board = Board()
    board.failures_left = 1
    with listen(board.topic) as listener, pytest.raises(OperationalError):
        await heard(listener)
    with listen(board.topic) as listener:
        await heard(listener)
        board.failures_left = 2
        await board.change(1)
        assert await heard(listener) == 1


def test_only_a_committed_change_is_announced():
    names = []

    def note(pushes, **_):
        names.extend(push.topic for push in pushes)

    announced.connect(note)
    with suppress(ZeroDivisionError), transaction.atomic():
        announce_topics("rolled back")
        raise ZeroDivisionError
    with transaction.atomic():
        announce_topics("committed")
        assert names == []
    announced.disconnect(note)
    assert names == ["committed"]
