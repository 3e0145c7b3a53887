"""The bytes that one seat is sent over a whole table, and the processor time to draw each kind of frame.

Four play a timed table. The seat makes 16 sealed moves, one in each of the first 16 streets or windows.

python -m benchmarks.live.frames
"""

import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from statistics import mean
from typing import Any

from benchmarks.live import harness
from benchmarks.live.player import choose_move

PLAYERS = 4
MOVES = 16
DRAWINGS = 20


class Frames:
    def __init__(self, draw: Callable[[Any], str]) -> None:
        self.draw = draw
        self.sizes: list[int] = []
        self.seconds = 0.0

    def send(self, view: Any) -> None:
        self.sizes.append(len(self.draw(view).encode()))
        started = time.process_time()
        for _ in range(DRAWINGS):
            self.draw(view)
        self.seconds += (time.process_time() - started) / DRAWINGS

    def __str__(self) -> str:
        count = len(self.sizes)
        return f"{count:3} of {mean(self.sizes) / 1000:4.1f} KB and {1000 * self.seconds / count:.2f} ms"


def report_game(game: str, rng: Random) -> None:
    from django.utils import timezone

    from benchmarks.live import crowd
    from games.rooms.actions import act
    from games.rooms.clock import advance
    from games.rooms.models import Room, Stage
    from games.rooms.snapshots import current_view
    from games.rooms.web.screens import browser_frame, own_frame
    from games.rules.refusal import Refusal

    seated = crowd.seat(game, crowd.log_in(PLAYERS), 0)
    code, players = seated.code, [login.player.pk for login in seated.logins]
    whole, own = Frames(browser_frame), Frames(own_frame)
    while True:
        view = current_view(code, players[0])
        whole.send(view)
        has_moves_left = len(own.sizes) < MOVES
        # The Auction deals lot after lot, so it is stopped at a reveal.
        if view.stage == Stage.ENDED or (view.totals and view.stage == Stage.REVIEW and not has_moves_left):
            break
        if view.stage == Stage.OPEN and has_moves_left:
            for player in players:
                with suppress(Refusal):
                    act(code, player, view.phase, choose_move(game, rng)[0])
            own.send(current_view(code, players[0]))
        Room.objects.filter(pk=code).update(due_at=timezone.now())
        advance(code)
    print(f"{game:<8}{sum(whole.sizes + own.sizes) / 1000:4.0f} KB   whole: {whole}   own: {own}")


def main() -> None:
    with harness.new_stack() as stack:
        stack.postgres()
        stack.start()
        harness.adopt(stack)
        from benchmarks.live.crowd import GAMES

        for game in GAMES:
            report_game(game, Random(1))


if __name__ == "__main__":
    main()
