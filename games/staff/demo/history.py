"""Two months of play, in about as many games as can be played while someone waits."""

import random
from datetime import datetime, timedelta
from math import inf

from django.db import transaction

from games.archive import follow_ups
from games.staff.demo import arena, cast, training
from games.staff.demo.parts import demos
from leaderboards.ratings.updating import RATING, REPLAY

DAYS = 61


@transaction.atomic
def play_history(now: datetime, days: int = DAYS) -> None:
    """All or nothing, so a start that is interrupted leaves the next one a clean slate."""
    cast.create(now - timedelta(days=days + 1))
    for ago in reversed(range(days)):
        moment = now - timedelta(days=ago, minutes=random.randint(30, 240))
        for demo in demos.parts():
            demo.play_day(ago, moment)
    for demo in demos.parts():
        demo.add_staff_work(now)
    training.train(now)
    arena.hold_competitions(now)
    # Grading takes longer, so the server does that once it has started.
    follow_ups.work(inf, [RATING.key, REPLAY.key])
