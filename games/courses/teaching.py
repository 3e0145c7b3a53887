"""A course's life: making it, its teachers, and copying, archiving and deleting it."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts import locking
from accounts.access import refuse_if_banned
from accounts.models import Player
from games.courses import homework, lessons, marking
from games.courses.locking import locked
from games.courses.models import MAX_TEACHERS, Assignment, Course, Lesson, Mark, Teacher
from games.courses.roster.entries import forget_guests
from games.rooms.models import new_code
from games.rules.refusal import Refusal

COURSES_PER_TEACHER = 100


def create_course(teacher: Player, title: str, time_zone: str) -> Course:
    with locking.locked(teacher):
        refuse_if_banned(teacher)
        if teacher.teaching.count() >= COURSES_PER_TEACHER:
            raise Refusal(
                "too_many_courses", f"You teach {COURSES_PER_TEACHER} courses. Delete an old one first."
            )
        course = Course.objects.create(title=title, time_zone=time_zone)
        course.teachers.create(player=teacher)
    return course


def courses_taught_only_by(players: QuerySet[Player]) -> QuerySet[Course]:
    theirs = Teacher.objects.filter(player__in=players)
    others = Teacher.objects.filter(course=OuterRef("pk")).exclude(player__in=players)
    return Course.objects.filter(~Exists(others), pk__in=theirs.values("course")).order_by("-created_at")


def change(course: Course, title: str, time_zone: str) -> None:
    """In a new time zone every date keeps its time of day, so work due at 17:00 is still due at 17:00."""
    with locked(course):
        before = course.zone
        course.title, course.time_zone = title, time_zone
        course.save(update_fields=["title", "time_zone"])
        if course.zone == before:
            return
        extended = Mark.objects.filter(student__course=course).exclude(extended_to=None)
        for row in [*course.lessons.all(), *course.assignments.all(), *extended]:
            row.save(update_fields=_move_dates(row, before, course.zone, timedelta()))


def set_joining(course: Course, is_open: bool) -> None:
    """Opening makes a new link, so one that has leaked stays dead."""
    with locked(course):
        if is_open and not course.is_open_to_join:
            course.join_code = new_code()
        course.is_open_to_join = is_open
        course.save(update_fields=["join_code", "is_open_to_join"])


def accept_invitation(course: Course, player: Player, code: str) -> None:
    """A link admits one co-teacher, and is then replaced."""
    with locked(course, player, even_if_archived=True):
        refuse_if_banned(player)
        if course.is_taught_by(player):
            return
        if code != course.teacher_code:
            raise Refusal("wrong_code", "This invitation has been used. Ask for a new one.")
        if course.students.filter(player=player).exists():
            raise Refusal("already_enrolled", "You are a student in this course, so you can't teach it.")
        if course.teachers.count() >= MAX_TEACHERS:
            raise Refusal("too_many_teachers", f"A course can have {MAX_TEACHERS} teachers.")
        course.teachers.create(player=player, invitation=code)
        renew_invitation(course)


def renew_invitation(course: Course) -> None:
    with locked(course, even_if_archived=True):
        course.teacher_code = new_code()
        course.save(update_fields=["teacher_code"])


def remove_teacher(course: Course, player: Player, by: Player | None) -> None:
    """Any teacher may leave. Only the owner may remove another."""
    with locked(course, even_if_archived=True):
        if by not in (player, course.owner()):
            raise Refusal("not_owner", "Only the course's owner can remove another teacher.")
        if not course.teachers.exclude(player=player).exists():
            raise Refusal("last_teacher", "A course needs a teacher. Invite another first, or delete it.")
        course.teachers.filter(player=player).delete()
        lessons.change_host(course, player)
        renew_invitation(course)


def first_day(course: Course) -> date | None:
    """The day of the earliest date in any of its lessons or homework."""
    moments = [lesson.starts_at for lesson in course.lessons.all()]
    moments += [each.opens_at or each.due_at for each in course.assignments.all()]
    return min(moments).astimezone(course.zone).date() if moments else None


def copy(course: Course, teacher: Player, title: str, starts_on: date | None) -> Course:
    """The same lessons and homework, moved so that the first is on `starts_on`. No people are copied."""
    with locked(course, even_if_archived=True):
        made = create_course(teacher, title, course.time_zone)
        first = first_day(course)
        later = starts_on - first if starts_on and first else timedelta()
        rows: list[Lesson | Assignment] = [*course.lessons.all(), *course.assignments.all()]
        for row in rows:
            row.pk, row.course = None, made
            if isinstance(row, Lesson):
                row.group = None
            _move_dates(row, course.zone, course.zone, later)
            row.save(force_insert=True)
    return made


def archive(course: Course) -> None:
    """Stop all play. Teachers and students can still read their marks."""
    marking.mark_trainer_lessons(course)
    with locked(course, even_if_archived=True):
        course.archived_at = course.archived_at or timezone.now()
        course.save(update_fields=["archived_at"])
    # Each room closes in a transaction of its own, so that hundreds of them don't hold up other games.
    lessons.finish_all(course)
    homework.close_rooms(homework.sittings_in(course))


def restore(course: Course) -> None:
    with locked(course, even_if_archived=True):
        course.archived_at = None
        course.save(update_fields=["archived_at"])


def delete(course: Course) -> None:
    """The course's row goes last, so a deletion that is interrupted can be asked for again."""
    archive(course)
    forget_guests(course.guests.order_by("pk"))
    with locked(course, even_if_archived=True):
        latecomers = list(course.guests.filter(anonymised_at=None))
        lessons.delete_groups(course.lessons.all())
        course.delete()
    forget_guests(latecomers)


def _move_dates(row: object, before: ZoneInfo, after: ZoneInfo, later: timedelta) -> list[str]:
    """Keeps the time of day across a change of the clocks. Returns the names of the fields that it set."""
    names = [name for name in ("starts_at", "opens_at", "due_at", "extended_to") if getattr(row, name, None)]
    for name in names:
        moment: datetime = getattr(row, name)
        setattr(row, name, (moment.astimezone(before) + later).replace(tzinfo=after))
    return names
