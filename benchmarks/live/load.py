"""The benchmark's two loads: a crowd at the real pace, and a few players who never pause."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from random import Random
from statistics import fmean

from django.utils import timezone

from benchmarks.live.crowd import Seated, in_database
from benchmarks.live.player import Log, Player
from games.rooms.capacity import is_full
from games.rooms.models import Room, Stage

CONNECTING_AT_ONCE = 40
DEADLINE_POLL_SECONDS = 5
# Longer than any street or window, and short of a parked room's deadline.
DEADLINES_WITHIN = timedelta(minutes=10)
# Nobody aims a move at the last moment, where a refusal would be right.
MARGIN_SECONDS = 2
TRIES = 3
WARM_UP_SECONDS = 5
TURN_SECONDS = 3

Deadlines = dict[tuple[str, int], float]


@asynccontextmanager
async def connected(
    rooms: Sequence[Seated], urls: list[str], log: Log, rng: Random
) -> AsyncIterator[list[Player]]:
    """A room's players share a server, as behind a proxy that hashes the socket's address."""
    players = [
        Player([urls[index % len(urls)]], room.code, room.game, login.player.pk, login.cookie, log, rng)
        for index, room in enumerate(rooms)
        for login in room.logins
    ]
    tasks, waiting = [], iter(players)

    async def connect_in_turn() -> None:
        for player in waiting:
            tasks.append(asyncio.create_task(player.stay_connected()))
            await asyncio.wait_for(player.arrival(), 60)

    try:
        await asyncio.gather(*(connect_in_turn() for _ in players[:CONNECTING_AT_ONCE]))
        yield players
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def at_the_real_pace(player: Player) -> None:
    """One move in each street or window, at a random moment."""
    moved_in = 0
    while True:
        view = await player.next_view()
        if view["stage"] == Stage.OPEN and view["phase"] != moved_in:
            moved_in = view["phase"]
            await asyncio.sleep(player.rng.uniform(0, max(0, view["remaining_ms"] / 1000 - MARGIN_SECONDS)))
            for _ in range(TRIES):
                if await player.move(moved_in):
                    break


async def flat_out(teams: Sequence[Sequence[Player]], seconds: int) -> list[float]:
    """Each team's acknowledged moves a second. They take turns, since a shared machine's speed drifts."""
    for team in teams:
        await _hammer(team, WARM_UP_SECONDS)
    turns = [[await _hammer(team, TURN_SECONDS) for team in teams] for _ in range(0, seconds, TURN_SECONDS)]
    return [fmean(rates) for rates in zip(*turns, strict=True)]


async def _hammer(players: Sequence[Player], seconds: float) -> float:
    """Each player moves again as soon as they have an answer."""
    started = time.time()

    async def keep_moving(player: Player) -> int:
        acknowledged = 0
        while time.time() < started + seconds:
            acknowledged += await player.move(player.view["phase"])
            await asyncio.sleep(0)
        return acknowledged

    return sum(await asyncio.gather(*map(keep_moving, players))) / (time.time() - started)


async def note_deadlines(deadlines: Deadlines) -> None:
    """No client is told the real deadline, so read it from the database."""
    while True:
        soon = Room.objects.filter(stage=Stage.OPEN, due_at__lt=timezone.now() + DEADLINES_WITHIN)
        rooms = soon.values_list("code", "phase", "due_at")
        for code, phase, due_at in await in_database(lambda rooms=rooms: list(rooms)):  # type: ignore[misc]
            deadlines[code, phase] = due_at.timestamp()
        await asyncio.sleep(DEADLINE_POLL_SECONDS)


async def until_full() -> None:
    while not await in_database(is_full):
        await asyncio.sleep(1)


def delays_to_screen(
    players: Sequence[Player], deadlines: Deadlines, start: float, end: float
) -> list[float | None]:
    """From each deadline to each seated player's first sight of what followed, or None if it never came."""
    return [
        player.first_seen[phase + 1] - due_at if phase + 1 in player.first_seen else None
        for player in players
        for phase in range(1, max(player.first_seen) + 2)
        if start <= (due_at := deadlines.get((player.code, phase), 0)) <= end
    ]
