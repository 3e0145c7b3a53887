"""A course's lessons, each of which is played as a group."""

from django.db.models import QuerySet

from accounts.models import Player
from games.courses.locking import locked
from games.courses.models import Course, Lesson
from games.groups import membership, rounds
from games.groups.models import Group
from games.rules.refusal import Refusal


def plan_choices() -> list[tuple[str, str]]:
    return [("", "No plan: I'll choose each round")]


def plan_of(lesson: Lesson) -> None:
    return None


def open_group(lesson: Lesson, teacher: Player) -> Group:
    """The lesson's group, which is made the first time."""
    with locked(lesson.course):
        lesson.refresh_from_db()
        if lesson.group is None:
            lesson.group = membership.create_group(
                teacher,
                False,
                game="auction",
                pace="timed",
                clock_seconds=30,
                table_size=4,
                lots=2,
                same_lots=False,
            )
            lesson.save(update_fields=["group"])
    return lesson.group


def join(lesson: Lesson, player: Player) -> Group:
    if lesson.group is None:
        raise Refusal("not_open", "Your teacher hasn't opened this lesson yet.")
    membership.join(lesson.group, player)
    return lesson.group


def send_out(course: Course, player: Player) -> None:
    """Take someone who is no longer a student out of any lesson that is under way."""
    for group in _open_groups(course).filter(members__player=player):
        membership.leave(group, player)


def change_host(course: Course, leaving: Player) -> None:
    """A teacher who has left the course must not keep its lessons."""
    Group.objects.filter(lesson__course=course, host=leaving).update(host=course.owner())


def finish_all(course: Course) -> None:
    for group in _open_groups(course):
        rounds.finish(group)


def delete(lesson: Lesson) -> None:
    with locked(lesson.course):
        delete_groups(Lesson.objects.filter(pk=lesson.pk))
        lesson.delete()


def delete_groups(lessons: QuerySet[Lesson]) -> None:
    for group in Group.objects.filter(lesson__in=lessons).order_by("pk"):
        rounds.finish(group)
        group.delete()


def _open_groups(course: Course) -> QuerySet[Group]:
    return Group.objects.filter(lesson__course=course, finished_at=None).order_by("pk")
