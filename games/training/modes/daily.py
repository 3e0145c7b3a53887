"""The same five puzzles for everyone each UTC day, with one try. The key is the date."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random
from typing import Any

from django.db.models import Count, Q

from accounts.models import Player
from games.training import pictures
from games.training.models import Attempt, DailyPuzzle, Run
from games.training.modes.base import Mode, puzzle_near

DIFFICULTIES = (700, 950, 1150, 1350, 1600)
SIZE = len(DIFFICULTIES)
# Someone who starts just before midnight has this long after it to finish.
GRACE = timedelta(minutes=15)
_DAY = timedelta(days=1)


class Daily(Mode):
    name = "daily"
    title = "Daily five"
    can_repeat = False

    @classmethod
    def today(cls, now: datetime) -> "Daily":
        return cls(now.date().isoformat())

    @property
    def day(self) -> date:
        return date.fromisoformat(self.key)

    @property
    def opens_at(self) -> datetime:
        return datetime.combine(self.day, time(), UTC)

    def deadline(self, now: datetime) -> datetime:
        return self.opens_at + _DAY + GRACE

    def draw(self, run: Run, last: Attempt | None, rng: Random, now: datetime) -> Attempt:
        number = run.answered + 1
        drawn = {each.number: each for each in DailyPuzzle.objects.filter(day=self.day)}
        if number not in drawn:
            new = puzzle_near(DIFFICULTIES[number - 1], {each.kind for each in drawn.values()}, rng)
            drawn[number], _ = DailyPuzzle.objects.get_or_create(
                day=self.day,
                number=number,
                defaults={"kind": new.kind, "level": new.level, "puzzle": new.puzzle},
            )
        return Attempt(kind=drawn[number].kind, level=drawn[number].level, puzzle=drawn[number].puzzle)

    def is_complete(self, run: Run) -> bool:
        return run.answered >= SIZE

    def progress(self, run: Run, now: datetime) -> dict[str, Any]:
        results = list(run.attempts.order_by("number").values_list("correct", flat=True))
        return {"results": results + [None] * (SIZE - len(results))}

    def cover(self, player: Player | None, run: Run | None, now: datetime) -> dict[str, Any]:
        everyone = Run.objects.filter(
            mode=self.name, started_at__gte=self.opens_at, key=self.key, answered=SIZE
        )
        scores = dict(everyone.values_list("solved").annotate(Count("pk")))
        players, days = sum(scores.values()), streak(player, now)
        shown: dict[str, Any] = {"players": players, "streak": days, "next_at": self.opens_at + _DAY}
        if run is None or not self.is_complete(run):
            return shown
        solvers = dict(
            Attempt.objects.filter(run__in=everyone)
            .values_list("number")
            .annotate(right=Count("pk", filter=Q(correct=True)))
        )
        mine = list(run.attempts.order_by("number"))
        squares = "".join("🟩" if attempt.correct else "⬛" for attempt in mine)
        spread = [(f"{score} of {SIZE}", scores.get(score, 0)) for score in range(SIZE, -1, -1)]
        return shown | {
            "attempts": [(attempt, round(100 * solvers[attempt.number] / players)) for attempt in mine],
            "spread": pictures.bars("Today's scores", spread, "{:,.0f}".format, given=SIZE - run.solved),
            "share": f"Burncard daily, {self.day.day} {self.day:%b %Y}\n{squares} {run.solved}/{SIZE}"
            + (f", {days} days in a row" if days > 1 else ""),
        }


def streak(player: Player | None, now: datetime) -> int:
    """Days in a row with all five answered, right or wrong. It lasts through today, played or not."""
    played = set(
        Run.objects.filter(player=player, mode=Daily.name, answered=SIZE).values_list("key", flat=True)
    )
    last = now.date() if now.date().isoformat() in played else now.date() - _DAY
    days = 0
    while (last - days * _DAY).isoformat() in played:
        days += 1
    return days
