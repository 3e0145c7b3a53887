"""Does one action, or one sweep, cost more with a larger crowd or a longer history?

    python -m benchmarks.live.scaling

Times are medians on a throwaway PostgreSQL and Redis, with no other load. The last line printed is JSON.
"""

import json
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from random import Random
from statistics import median
from typing import Any

import time_machine

from benchmarks.live import harness

SMALL_CROWD, LARGE_CROWD, TABLE_SIZE = 200, 2000, 4
FINISHED_GAMES = 100_000
STREET_SECONDS = 30
ACTIONS, SWEEPS = 900, 600


def cost(
    work: Callable[[], object], runs: int, before: Callable[[], object] = lambda: None
) -> dict[str, float]:
    """Also as a multiple of a bare insert timed in between, since a shared machine's speed drifts."""
    from games.rooms.models import Queue

    def timed(function: Callable[[], object]) -> float:
        started = time.perf_counter()
        function()
        return time.perf_counter() - started

    times, inserts = [], []
    for _ in range(runs):
        before()
        times.append(timed(work))
        inserts.append(timed(lambda: Queue.objects.create(name=uuid.uuid4().hex)))
    return {"ms": round(1000 * median(times), 2), "inserts": round(median(times) / median(inserts), 2)}


def measure() -> dict[str, Any]:
    from django.core.cache import cache
    from django.db import connection
    from django.utils import timezone

    from benchmarks.live import crowd, history
    from benchmarks.live.player import choose_move
    from games.rooms import clock, tasks
    from games.rooms.actions import act
    from games.rooms.clock import advance
    from games.rooms.models import Room
    from games.rules.refusal import Refusal

    rng = Random(1)
    rooms: list[crowd.Seated] = []
    played: set[str] = set()

    def grow_to(players: int) -> None:
        while len(rooms) * TABLE_SIZE < players:
            rooms.append(crowd.seat(crowd.GAMES[len(rooms) % 3], crowd.log_in(TABLE_SIZE), 0))
            advance(rooms[-1].code)

    def move(among: list[crowd.Seated]) -> None:
        room = rng.choice(among)
        with suppress(Refusal):
            act(room.code, rng.choice(room.logins).player.pk, 1, choose_move(room.game, rng)[0])

    def costs() -> dict[str, Any]:
        # As many untouched rooms each time, since a seat's first move costs more than its later ones.
        sample = [room for room in rooms if room.code not in played][: SMALL_CROWD // TABLE_SIZE]
        played.update(room.code for room in sample)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        Room.objects.exclude(due_at=None).update(due_at=timezone.now() + timedelta(hours=1))
        action = cost(lambda: move(sample), ACTIONS)
        with time_machine.travel(timezone.now(), tick=False):
            # Deadlines spread over one street, as on a real site.
            for index, room in enumerate(rooms):
                wait = timedelta(seconds=STREET_SECONDS * (index + 0.5) / len(rooms))
                Room.objects.filter(pk=room.code).update(due_at=timezone.now() + wait)
            return {
                "action": action,
                "sweep_queries": cost(lambda: clock.sweep(timezone.now()), SWEEPS),
                "sweep_and_queue": cost(tasks.sweep, SWEEPS, before=cache.clear),
                "rooms_nearly_due": len(clock.sweep(timezone.now())),
            }

    history.play_one_of_each(rng)
    grow_to(SMALL_CROWD)
    results = {f"{SMALL_CROWD} players": costs()}
    grow_to(LARGE_CROWD)
    results[f"{LARGE_CROWD} players"] = costs()
    history.copy_finished_games(FINISHED_GAMES)
    results[f"{LARGE_CROWD} players, {FINISHED_GAMES} finished games"] = costs()
    return results


def main() -> None:
    with harness.new_stack() as stack:
        stack.postgres()
        stack.redis()
        stack.start()
        harness.adopt(stack)
        print(json.dumps(measure()))


if __name__ == "__main__":
    main()
