"""Homework that is played: which games can be set, and the rooms in which a student plays them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from accounts.locking import lock_all
from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat
from games.coach.grades import Decision
from games.courses.locking import locked
from games.courses.models import Assignment, Course, Mark, Sitting, Student
from games.rooms import lifecycle, seating
from games.rooms.concerns import Concern
from games.rooms.formats import format_of
from games.rooms.game import game_named
from games.rooms.models import Kind, Room, Seat, Stage
from games.rooms.modes import Solo
from games.rules.refusal import Refusal
from games.training import catalogue
from games.training.lessons import all_lessons
from games.training.parts import Exercise
from games.training.parts import Lesson as TrainerLesson


@dataclass(frozen=True, slots=True)
class Assignable:
    """A game that a teacher can set, or one of its exercises. A game registers one in its `homework.py`."""

    # What one game is called, and how many a teacher usually sets and may set.
    noun: str
    usual: int
    most: int
    # Tells the teacher what the accuracy of this homework measures.
    advice: str
    # Who the student plays, in a game whose bots can't be chosen.
    rivals: str = ""
    # False for homework that is marked by completion alone. Otherwise a game needs a `Grader`.
    is_graded: bool = True
    # Those of the game's exercises in the trainer that can be set too, by key. Each scores out of 100.
    exercises: Mapping[str, "Assignable"] = field(default_factory=dict)
    # For an exercise, gives the decisions in a finished sitting's state.
    decisions: Callable[[Any], Iterable[Decision]] = lambda state: ()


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


def assignable_of(assignment: Assignment) -> Assignable | None:
    """None for the trainer's lessons."""
    part = assignables.get(assignment.game) if assignment.game else None
    return part.exercises[assignment.exercise] if part and assignment.exercise else part


def is_graded(assignment: Assignment) -> bool:
    """The trainer's lessons are not. Anyone can rehearse them as a guest, and bring only their best try."""
    part = assignable_of(assignment)
    return part is not None and part.is_graded


def exercise_of(assignment: Assignment) -> Exercise[Any]:
    return catalogue.exercises()[assignment.exercise]


def trainer_lessons(assignment: Assignment) -> list[TrainerLesson]:
    return [lesson for lesson in all_lessons() if lesson.key in assignment.trainer_lessons]


def bots_of(assignment: Assignment) -> dict[str, str]:
    """The name of each chosen bot, by its strategy."""
    return {key: game_named(assignment.game).guest_bots[key] for key in assignment.bots}


def describe(assignment: Assignment) -> str:
    """Such as "The Auction: 10 lots against Steady and Sharp"."""
    plural = "" if assignment.count == 1 else "s"
    if not (part := assignable_of(assignment)):
        return f"{assignment.count} trainer lesson{plural}"
    game = game_named(assignment.game)
    if assignment.exercise:
        return f"{game.title}: {assignment.count} {part.noun}{plural} of {exercise_of(assignment).title}"
    *first, last = list(bots_of(assignment).values()) or [part.rivals]
    rivals = f"{', '.join(first)} and {last}" if first else last
    return f"{game.title}: {assignment.count} {part.noun}{plural} against {rivals}"


def begin(student: Student, assignment: Assignment, now: datetime) -> Mark:
    """The mark that the student's sittings belong to. The course must be locked."""
    if not assignment.has_opened(now):
        raise Refusal("not_open", "This homework hasn't opened yet.")
    return Mark.objects.get_or_create(student=student, assignment=assignment)[0]


def refuse_if_done(assignment: Assignment, done: int) -> None:
    if done >= assignment.count:
        raise Refusal("homework_done", "You have finished this homework.")


def finished_seats(mark: Mark) -> QuerySet[FinishedSeat]:
    """The student's seat in each game that counts toward a homework's mark."""
    games = FinishedGame.objects.filter(room__sitting__mark=mark).exclude(status=FinishedGame.Status.CLOSED)
    return FinishedSeat.objects.filter(game__in=games, player__kind=Player.Kind.PERSON, took_part=True)


def play(student: Student, assignment: Assignment, now: datetime) -> Room:
    """The room that the student left, just as they left it, or else a new one for what they still owe."""
    player = student.player
    with locked(assignment.course, assignment, student):
        if player is None or student.player != player:
            raise Refusal("entry_changed", "Your place in this course has just changed. Try again.")
        mark = begin(student, assignment, now)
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
        done = finished_seats(mark).count()
        refuse_if_done(assignment, done)
        game = game_named(assignment.game)
        options: dict[str, object] = {"bots": bots_of(assignment)}
        if format_of(game.key).deals_lots:
            options["lots"] = assignment.count - done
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
