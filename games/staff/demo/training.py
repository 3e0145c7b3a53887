"""The demo's people in the trainer, so that its list, its weekly board and today's five have company."""

import random
from datetime import datetime

from accounts.models import Player
from games.staff.demo import cast
from games.training import attempts, elo
from games.training.models import Attempt
from games.training.modes.base import Mode
from games.training.modes.daily import Daily
from games.training.modes.puzzles import Puzzles
from games.training.modes.sprint import Sprint

TRAINEES = 3


def train(now: datetime) -> None:
    for name in cast.PEOPLE[:TRAINEES]:
        player, skill = cast.player(name), random.uniform(0.65, 0.9)
        for mode in (Puzzles(), Sprint(), Daily.today(now)):
            _play(player, mode, skill, now)


def _play(player: Player, mode: Mode, skill: float, now: datetime) -> None:
    run = attempts.start(player, mode, now)
    while run.answered < elo.ESTABLISHED_AFTER and (attempt := attempts.serve(run, now)):
        attempts.answer(attempt, _answer(attempt, is_careful=random.random() < skill), now)


def _answer(attempt: Attempt, is_careful: bool) -> str:
    careless = attempt.question().answer.low
    return f"{attempt.judge(careless).best if is_careful else careless:g}"
