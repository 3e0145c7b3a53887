"""Where a server's time goes: Python's processor time and the queries for each piece of work, on PostgreSQL.

python -m benchmarks.live.costs
"""

import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from benchmarks.live import harness

RUNS = 200
STEPS = 24
PLAYERS = 4


def report(name: str, work: Callable[[], object], runs: int, before: Callable[[], object] = list) -> None:
    from django.db import connection

    queries, seconds = 0, 0.0

    def count(run: Callable[..., Any], *arguments: object) -> Any:
        nonlocal queries
        queries += 1
        return run(*arguments)

    for _ in range(runs):
        before()
        started = time.process_time()
        with connection.execute_wrapper(count):
            work()
        seconds += time.process_time() - started
    print(f"{name:<30}{1000 * seconds / runs:6.2f} ms {queries / runs:5.1f} queries")


def report_game(game: str, rng: Random) -> None:
    from django.utils import timezone

    from benchmarks.live import crowd
    from benchmarks.live.player import choose_move
    from games.rooms import actions, log, snapshots
    from games.rooms.clock import advance
    from games.rooms.commands import parse_command
    from games.rooms.game import game_named
    from games.rooms.models import Room
    from games.rooms.web import screens
    from games.rules.refusal import Refusal

    seated = crowd.seat(game, crowd.log_in(PLAYERS), 0)
    code, players = seated.code, [login.player.pk for login in seated.logins]

    def move(player: int, phase: int) -> None:
        with suppress(Refusal):
            actions.act(code, player, phase, choose_move(game, rng)[0])

    def play_a_phase() -> None:
        phase = Room.objects.get(pk=code).phase
        for player in players:
            move(player, phase)
        Room.objects.filter(pk=code).update(due_at=timezone.now())

    advance(code)
    report(f"{game}: pass a deadline", lambda: advance(code), STEPS, before=play_a_phase)
    phase = Room.objects.get(pk=code).phase

    def sealed_move() -> None:
        """As `live.moves` takes one, in a batch of its own."""
        nonlocal current
        with suppress(Refusal):
            command = parse_command(game_named(game), choose_move(game, rng)[0])
            row, current = actions.check_move(snapshot.room, current, rng.choice(players), command)
            assert log.append([row]) == [True]

    report(f"{game}: load the room", lambda: snapshots.load(code), RUNS)
    report(f"{game}: take a locked move", lambda: move(rng.choice(players), phase), STEPS)
    snapshot = snapshots.load(code)
    current = snapshot.current
    report(f"{game}: take a sealed move", sealed_move, RUNS)
    report(
        f"{game}: render a view",
        lambda: screens.browser_frame(snapshots.view(snapshot, players[0], timezone.now())),
        RUNS,
    )


def main() -> None:
    with harness.new_stack() as stack:
        stack.postgres()
        stack.start()
        harness.adopt(stack)
        from benchmarks.live.crowd import GAMES
        from games.rooms.models import Queue

        report("the floor's create()", lambda: Queue.objects.create(name=uuid.uuid4().hex), RUNS)
        for game in GAMES:
            report_game(game, Random(1))


if __name__ == "__main__":
    main()
