"""The same five puzzles for everyone on each date, with one try. The key is the date in the player's zone."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Player
from games.charts.bars import bar_chart
from games.training.models import Attempt, DailyPuzzle, Run
from games.training.modes.base import Mode, puzzle_near

DIFFICULTIES = (700, 950, 1150, 1350, 1600)
SIZE = len(DIFFICULTIES)
# Someone who starts just before midnight has this long after it to finish.
GRACE = timedelta(hours=1)
_DAY = timedelta(days=1)


class Daily(Mode):
    name = "daily"
    title = "Daily five"
    can_repeat = False

    @classmethod
    def today(cls, now: datetime) -> "Daily":
        return cls(timezone.localdate(now).isoformat())

    @classmethod
    def current(cls, player: Player | None, now: datetime) -> "Daily":
        """The five that the player has begun and can still finish, or else today's."""
        begun = _unfinished(player, now)
        return cls(begun.key) if begun else cls.today(now)

    @property
    def day(self) -> date:
        return date.fromisoformat(self.key)

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.day + _DAY, time(), timezone.get_current_timezone())

    def deadline(self, now: datetime) -> datetime:
        return self.closes_at.astimezone(UTC) + GRACE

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
        # No zone is a whole day ahead of UTC. The bound lets the query use an index.
        earliest = datetime.combine(self.day - _DAY, time(), UTC)
        everyone = Run.objects.filter(mode=self.name, started_at__gte=earliest, key=self.key, answered=SIZE)
        scores = dict(everyone.values_list("solved").annotate(Count("pk")))
        players, days = sum(scores.values()), streak(player, now)
        next_at = self.closes_at if now < self.closes_at else None
        shown: dict[str, Any] = {"players": players, "streak": days, "next_at": next_at}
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
            "spread": bar_chart("Today's scores", spread, "{:,.0f}".format, yours=SIZE - run.solved),
            "share": f"Burncard daily, {self.day.day} {self.day:%b %Y}\n{squares} {run.solved}/{SIZE}"
            + (f", {days} days in a row" if days > 1 else ""),
        }


def streak(player: Player | None, now: datetime) -> int:
    """Days in a row with all five answered, right or wrong. It lasts through today, played or not."""
    if player is None:
        return 0
    finished = Run.objects.filter(player=player, mode=Daily.name, answered=SIZE)
    # A five was played on its own date unless the player's zone has changed since. Then either day will do.
    runs = [
        {date.fromisoformat(key), timezone.localdate(started_at, player.zone)}
        for key, started_at in finished.values_list("key", "started_at")
    ]
    played = set().union(*runs)
    begun = _unfinished(player, now)
    first = date.fromisoformat(begun.key) if begun else timezone.localdate(now, player.zone)
    while first - _DAY in played:
        first -= _DAY
    return sum(max(days) >= first for days in runs)


def _unfinished(player: Player | None, now: datetime) -> Run | None:
    runs = Run.objects.filter(player=player, mode=Daily.name, finished_at=None, ends_at__gt=now)
    return runs.order_by("key").first()
