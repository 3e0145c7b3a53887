"""Does one action, or one sweep, cost more with a larger crowd or a longer history?

    python -m benchmarks.live.scaling

Times are medians on a throwaway PostgreSQL and Redis, with no other load. The last line printed is JSON.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from random import Random
from statistics import median
from typing import Any

from benchmarks.live import harness

SMALL_CROWD, LARGE_CROWD, TABLE_SIZE = 200, 2000, 4
FINISHED_GAMES = 100_000
STREET_SECONDS = 30
IMMINENT = timedelta(seconds=0.1)
ACTIONS, SWEEPS = 900, 60


def median_ms(work: Callable[[], object], runs: int, before: Callable[[], None] = lambda: None) -> float:
    times = []
    for _ in range(runs):
        before()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return round(1000 * median(times), 2)


def measure() -> dict[str, Any]:
    from django.db import connection
    from django.db.models import F, Min
    from django.utils import timezone

    from benchmarks.live import crowd, history
    from benchmarks.live.player import choose_move
    from games.rooms import clock, outages, tasks
    from games.rooms.actions import act
    from games.rooms.clock import advance
    from games.rooms.models import Pulse, Room
    from games.rules.refusal import Refusal

    rng = Random(1)
    rooms: list[crowd.Seated] = []

    def grow_to(players: int) -> None:
        while len(rooms) * TABLE_SIZE < players:
            rooms.append(crowd.seat(crowd.GAMES[len(rooms) % 3], crowd.log_in(TABLE_SIZE), 0))
            advance(rooms[-1].code)

    def move() -> None:
        room = rng.choice(rooms)
        with suppress(Refusal):
            act(room.code, rng.choice(room.logins).player.pk, 1, choose_move(room.game, rng)[0])

    def a_second_later() -> None:
        """Make the earliest deadline imminent, with the last sweep a second ago."""
        earliest = Room.objects.aggregate(first=Min("due_at"))["first"]
        Room.objects.exclude(due_at=None).update(due_at=F("due_at") + (timezone.now() + IMMINENT - earliest))
        outages.stamp(Pulse.Source.CLOCK, timezone.now() - timedelta(seconds=1))

    def costs() -> dict[str, float]:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        # Deadlines spread over one street, as on a real site.
        for index, room in enumerate(rooms):
            due_at = timezone.now() + timedelta(hours=1, seconds=STREET_SECONDS * (index + 0.5) / len(rooms))
            Room.objects.filter(pk=room.code).update(due_at=due_at)
        return {
            "action_ms": median_ms(move, ACTIONS),
            "sweep_query_ms": median_ms(lambda: clock.sweep(timezone.now()), SWEEPS, before=a_second_later),
            "sweep_and_queue_ms": median_ms(tasks.sweep, SWEEPS, before=a_second_later),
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
