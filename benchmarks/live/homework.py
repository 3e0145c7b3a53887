"""In the fault drill, students who do a course's homework one after another."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from math import isclose
from statistics import fmean

from django.db import transaction
from django.utils import timezone

from benchmarks.live import crowd
from benchmarks.live.drill import LOTS_PER_ROOM, Drill, patiently
from games.courses import homework, teaching
from games.courses.models import Assignment, Mark
from games.rules.refusal import Refusal
from games.study.models import Review


class Students:
    def __init__(self, drill: Drill) -> None:
        self.drill = drill

    async def keep_playing(self) -> None:
        assignment = await patiently(_set_homework)
        while not self.drill.is_winding_down:
            try:
                room = await patiently(lambda: _enrol_and_start(assignment))
            except Refusal as refusal:
                # The backlog after a fault can make the site full for a while.
                if refusal.code != "site_full":
                    raise
                await asyncio.sleep(1)
            else:
                await self.drill.play(room)

    def count(self) -> int:
        return Mark.objects.count()

    def faults(self) -> Iterator[str]:
        for mark in Mark.objects.filter(student__player__in=[p.player_id for p in self.drill.players]):
            reviews = Review.objects.filter(player=mark.student.player_id)
            accuracies = list(reviews.values_list("accuracy", flat=True))
            if not len(mark.finish_times) == len(accuracies) == LOTS_PER_ROOM:
                yield f"Mark {mark.pk} counts {len(mark.finish_times)} of {len(accuracies)} lots."
            elif not isclose(mark.accuracy, fmean(accuracies)):
                yield f"Mark {mark.pk} differs from its lots' reviews."


@transaction.atomic
def _set_homework() -> Assignment:
    course = teaching.create_course(crowd.log_in(1)[0].player, "Fault drill", "UTC")
    due_at = timezone.now() + timedelta(days=1)
    return course.assignments.create(
        title="Week 1", game="auction", count=LOTS_PER_ROOM, bots=["steady"], due_at=due_at
    )


@transaction.atomic
def _enrol_and_start(assignment: Assignment) -> crowd.Seated:
    [login] = crowd.log_in(1)
    student = assignment.course.students.create(name=login.player.name, player=login.player)
    room = homework.play(student, assignment, timezone.now())
    return crowd.Seated(room.code, room.game, [login])
