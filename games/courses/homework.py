"""Homework that is played: which games can be set, and the rooms in which a student plays them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.locking import lock_all
from accounts.models import Player
from games.archive.models import FinishedGame
from games.courses.locking import locked
from games.courses.models import Assignment, Course, Mark, Sitting, Student
from games.rooms import lifecycle, seating
from games.rooms.concerns import Concern
from games.rooms.formats import format_of
from games.rooms.game import game_named
from games.rooms.models import Kind, Room, Seat, Stage
from games.rooms.modes import Solo
from games.rules.refusal import Refusal
from games.training.lessons import all_lessons
from games.training.parts import Lesson as TrainerLesson


@dataclass(frozen=True, slots=True)
class Assignable:
    """A game that a teacher can set. It registers one of these in its `homework.py`, and needs a `Grader`."""

    # What one game is called, and how many a teacher usually sets and may set.
    noun: str
    usual: int
    most: int
    # Tells the teacher what the accuracy of this homework measures.
    advice: str
    # Who the student plays, in a game whose bots can't be chosen.
    rivals: str = ""


assignables = Concern[Assignable]("homework")


class HomeworkMode(Solo):
    """A deal waits for its student however long they are away, so there is no way to be rid of a bad one."""

    key = "homework"
    title = "Homework"
    home_name = "course"
    host_may_close = False
    holds_each_deal = True

    def may_watch(self, room: Room, player_id: int | None) -> bool:
        return False


def games_open_to(viewer: Player) -> Q:
    """Teachers may replay their students' homework. So may a student who has a new link."""
    taught = Sitting.objects.filter(mark__student__course__teachers__player=viewer)
    own = Sitting.objects.filter(mark__student__player=viewer)
    return Q(room__in=taught.values("room")) | Q(room__in=own.values("room"))


def trainer_lessons(assignment: Assignment) -> list[TrainerLesson]:
    return [lesson for lesson in all_lessons() if lesson.key in assignment.trainer_lessons]


def bots_of(assignment: Assignment) -> dict[str, str]:
    """The name of each chosen bot, by its strategy."""
    return {key: game_named(assignment.game).guest_bots[key] for key in assignment.bots}


def describe(assignment: Assignment) -> str:
    """Such as "The Auction: 10 lots against Steady and Sharp"."""
    plural = "" if assignment.count == 1 else "s"
    if not (part := assignables.get(assignment.game) if assignment.game else None):
        return f"{assignment.count} trainer lesson{plural}"
    game = game_named(assignment.game)
    *first, last = list(bots_of(assignment).values()) or [part.rivals]
    rivals = f"{', '.join(first)} and {last}" if first else last
    return f"{game.title}: {assignment.count} {part.noun}{plural} against {rivals}"


def play(student: Student, assignment: Assignment, now: datetime) -> Room:
    """The room that the student left, just as they left it, or else a new one for what they still owe."""
    player = student.player
    with locked(assignment.course, assignment, student):
        if player is None or student.player != player:
            raise Refusal("entry_changed", "Your place in this course has just changed. Try again.")
        if not assignment.has_opened(now):
            raise Refusal("not_open", "This homework hasn't opened yet.")
        mark, _ = Mark.objects.get_or_create(student=student, assignment=assignment)
        begun = open_rooms(mark.sittings.all())
        if room := begun.filter(seats__player=player).first():
            return seating.join(room.code, player)
        # A login can take a seat to an account that isn't this student. That must not be a way out of a deal.
        if seat := Seat.objects.filter(room__in=begun, strategy="").first():
            raise Refusal(
                "begun_elsewhere",
                f"This homework is under way as {seat.player.name}, who logged in on your device. "
                "Finish it there, or ask your teacher for a new code.",
            )
        games = FinishedGame.objects.filter(room__sitting__mark=mark)
        owed = assignment.count - games.exclude(status=FinishedGame.Status.CLOSED).count()
        if owed <= 0:
            raise Refusal("homework_done", "You have finished this homework.")
        game = game_named(assignment.game)
        options: dict[str, object] = {"bots": bots_of(assignment)}
        if format_of(game.key).deals_lots:
            options["lots"] = owed
        room = lifecycle.create_room(
            game.key,
            Kind.PRIVATE,
            player,
            mode=HomeworkMode.key,
            options=options,
            group_url=assignment.course.get_absolute_url(),
        )
        mark.sittings.create(room=room)
    return room


def close_rooms(sittings: QuerySet[Sitting]) -> None:
    for code in open_rooms(sittings).order_by("code").values_list("code", flat=True):
        lifecycle.close(code)


def close_others_rooms(student: Student) -> None:
    """Close the student's homework rooms in which they no longer have the seat."""
    sittings = Sitting.objects.filter(mark__student=student)
    close_rooms(sittings.exclude(room__seats__player=student.player) if student.player else sittings)


def sittings_in(course: Course) -> QuerySet[Sitting]:
    return Sitting.objects.filter(mark__assignment__course=course)


def delete(assignment: Assignment) -> None:
    with locked(assignment.course, assignment):
        sittings = Sitting.objects.filter(mark__assignment=assignment)
        lock_all(open_rooms(sittings))
        close_rooms(sittings)
        assignment.delete()


def open_rooms(sittings: QuerySet[Sitting]) -> QuerySet[Room]:
    return Room.objects.filter(sitting__in=sittings).exclude(stage=Stage.ENDED)
