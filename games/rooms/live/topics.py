"""Things other than rooms that are shown live, such as the lobby. A process reads each once for everyone.

Code that changes a topic calls `news.announce_topics` with its name. A page follows it through a
`TopicSocket`, and other code through `listen`.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from games.rooms.live import pushes
from games.rooms.live.background import in_database, spawn
from games.rooms.news import Push

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    # Runs on a database thread. Listeners hear only of a value that doesn't equal the one before.
    read: Callable[[], object]
    # However often it is announced, this long passes between two readings.
    shortest_gap: float = 1
    # It is read this often unannounced, for a lost push or a change that only time makes.
    longest_gap: float = 15


class Listener:
    """Keeps only the latest value of each topic, so a slow listener skips some and delays nobody."""

    def __init__(self, topics: tuple[Topic, ...]) -> None:
        self._names = [topic.name for topic in topics]
        self._values: dict[str, object] = {}
        self._error: Exception | None = None
        self._has_news = asyncio.Event()

    async def next(self) -> list[Any]:
        """Each topic's value: first as read after the listening began, and then whenever one changes.

        Raises if a first reading fails. A later one is simply tried again.
        """
        await self._has_news.wait()
        self._has_news.clear()
        if self._error:
            raise self._error
        return [self._values[name] for name in self._names]

    def hear(self, name: str, value: object) -> None:
        if name not in self._values or self._values[name] is not value:
            self._values[name] = value
            if len(self._values) == len(self._names):
                self._has_news.set()

    def hear_of_failure(self, name: str, error: Exception) -> None:
        if name not in self._values:
            self._error = error
            self._has_news.set()


class _Reader:
    """Reads one topic for as long as this process has listeners to it."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.listeners: set[Listener] = set()
        self.wake = asyncio.Event()
        self._value: object = None

    async def run(self) -> None:
        try:
            while self.listeners:
                self.wake.clear()
                await self._read_for(set(self.listeners))
                await asyncio.sleep(self.topic.shortest_gap)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.topic.longest_gap - self.topic.shortest_gap):
                        await self.wake.wait()
        finally:
            del _readers[self.topic.name]

    async def _read_for(self, listeners: set[Listener]) -> None:
        try:
            latest = await in_database(self.topic.read)
        except Exception as error:
            logger.exception("A topic could not be read, and will be tried again")
            for listener in listeners:
                listener.hear_of_failure(self.topic.name, error)
            self.wake.set()
            await asyncio.sleep(RETRY_SECONDS)
            return
        # Keeping the same object while nothing changes makes it quick to see who is up to date.
        if latest != self._value:
            self._value = latest
        for listener in listeners:
            listener.hear(self.topic.name, self._value)


_readers: dict[str, _Reader] = {}


@contextmanager
def listen(*topics: Topic) -> Iterator[Listener]:
    """Call this on the event loop."""
    pushes.receive_with(_receive)
    listener, readers = Listener(topics), [_reader_of(topic) for topic in topics]
    for reader in readers:
        reader.listeners.add(listener)
        reader.wake.set()
    try:
        yield listener
    finally:
        for reader in readers:
            reader.listeners.remove(listener)
            if not reader.listeners:
                reader.wake.set()


def _reader_of(topic: Topic) -> _Reader:
    if topic.name not in _readers:
        _readers[topic.name] = _Reader(topic)
        spawn(_readers[topic.name].run())
    return _readers[topic.name]


def _receive(push: Push) -> None:
    if push.topic in _readers:
        _readers[push.topic].wake.set()
