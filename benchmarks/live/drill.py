"""The fault drill's two halves: tables that keep playing, and the faults done to them."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from django.db import DatabaseError

from benchmarks.live import crowd
from benchmarks.live.crowd import in_database
from benchmarks.live.player import Log, Player
from config.stack.process import Process
from games.rooms.models import Pace, Room, Stage

Result = TypeVar("Result")

DATABASE_TRIES = 60
TABLE_SIZE = 3
LOTS_PER_ROOM = 4
THINKING_SECONDS = 0.5
# Now and then a player doesn't lock in, so that the clock has to close the phase.
FORGETFULNESS = 0.02
# At some tables every player lets a short clock run, and moves this long before the deadline.
SHORT_CLOCK_SECONDS = 3
LAST_MOMENT_SECONDS = (0.02, 0.5)
GAP_SECONDS = (0.5, 3)
# Both sides of the five seconds that make an outage.
DOWN_SECONDS = (0, 0, 1, 2, 7)


async def patiently(work: Callable[[], Result]) -> Result:
    """The drill's own queries have to outlast its faults."""
    for _ in range(DATABASE_TRIES):
        with suppress(DatabaseError):
            return await in_database(work)
        await asyncio.sleep(1)
    return await in_database(work)


@dataclass
class Drill:
    urls: list[str]
    rng: Random
    log: Log = field(default_factory=Log)
    players: list[Player] = field(default_factory=list)
    # For each player who is waiting for the last moment, the deadline.
    deadlines: dict[Player, float] = field(default_factory=dict)
    # Set once the faults are over: games in play are finished briskly, and no new ones start.
    is_winding_down: bool = False

    async def keep_playing(self, game: str, *, last_moment: bool = False) -> None:
        while not self.is_winding_down:
            room = await self._new_room(game, SHORT_CLOCK_SECONDS if last_moment else 10)
            await self.play(room, last_moment=last_moment)

    async def keep_playing_across_servers(self, game: str) -> None:
        """Neighbours start on different servers, and the first seat plays in a tab on each."""
        while not self.is_winding_down:
            room = await self._new_room(game, 10)
            first, *others = room.logins
            tabs = [
                self._open_tab(room, login, self.urls[:: (-1) ** index])
                for index, login in enumerate([first, first, *others])
            ]
            tabs[0].other_tab, tabs[1].other_tab = tabs[1], tabs[0]
            await asyncio.gather(*(self._play(tab, last_moment=False) for tab in tabs))

    async def play(self, room: crowd.Seated, *, last_moment: bool = False) -> None:
        """Everyone seated in the room plays until it ends."""
        tabs = [
            self._open_tab(room, login, self.rng.sample(self.urls, len(self.urls))) for login in room.logins
        ]
        await asyncio.gather(*(self._play(tab, last_moment) for tab in tabs))

    def _open_tab(self, room: crowd.Seated, login: crowd.Login, urls: list[str]) -> Player:
        self.players.append(
            Player(urls, room.code, room.game, login.player.pk, login.cookie, self.log, self.rng)
        )
        return self.players[-1]

    async def _new_room(self, game: str, clock: int) -> crowd.Seated:
        def seat() -> crowd.Seated:
            fields = {"pace": Pace.WHEN_READY, "clock_seconds": clock, "options": {"lots": LOTS_PER_ROOM}}
            return crowd.seat(game, crowd.log_in(TABLE_SIZE), 1, **fields)

        return await patiently(seat)

    async def _play(self, player: Player, last_moment: bool) -> None:
        listening = asyncio.create_task(player.stay_connected())
        skipped = 0
        try:
            while (view := await player.next_view())["stage"] != Stage.ENDED:
                phase = view["phase"]
                if view["stage"] not in (Stage.OPEN, Stage.REVIEW) or view["ready"] or phase == skipped:
                    continue
                if view["stage"] == Stage.OPEN and not self.is_winding_down:
                    if last_moment:
                        await self._move_at_the_last_moment(player, phase)
                        skipped = phase
                        continue
                    for _ in range(self.rng.randint(1, 3)):
                        await asyncio.sleep(self.rng.uniform(0, THINKING_SECONDS))
                        await player.move(phase)
                    if view["remaining_ms"] is not None and self.rng.random() < FORGETFULNESS:
                        skipped = phase
                        continue
                await player.send({"type": "ready"}, phase)
        finally:
            listening.cancel()

    async def _move_at_the_last_moment(self, player: Player, phase: int) -> None:
        """No client is told the real deadline, so read it from the database."""
        due_at = await patiently(
            Room.objects.filter(pk=player.code, phase=phase).values_list("due_at", flat=True).first
        )
        if due_at is None:
            return
        deadline = self.deadlines[player] = due_at.timestamp()
        await asyncio.sleep(deadline - self.rng.uniform(*LAST_MOMENT_SECONDS) - time.time())
        del self.deadlines[player]
        await player.move(phase)
        if player.reply and player.sent_at < deadline and not self.is_winding_down:
            self.log.timely_acked += player.reply["type"] == "ack"
            if player.reply.get("code") in ("too_late", "wrong_phase"):
                self.log.timely_refused += 1
                print(f"Refused in {player.code}, {deadline - player.sent_at:.3f} s before the deadline")

    async def do_faults(self, victims: list[Process], count: int) -> None:
        """Every process is killed once before any is killed again."""
        turn: list[Process] = []
        for number in range(1, count + 1):
            turn = turn or self.rng.sample(victims, len(victims))
            victim, down = turn.pop(), self.rng.choice(DOWN_SECONDS)
            await asyncio.sleep(self.rng.uniform(*GAP_SECONDS))
            print(
                f"{number}: kill -9 {victim.name} ({victim.pid}) for {down} s, at move {len(self.log.acks)}",
                flush=True,
            )
            victim.kill()
            await asyncio.sleep(down)
            await asyncio.to_thread(victim.start)
