"""The demo's course, which its staff login teaches: a lesson held, homework done, and more to come."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.players import bot_player, new_guest
from games.courses import homework, lessons, marking, teaching
from games.courses.models import Assignment, Course, Student
from games.groups import rounds
from games.groups.hosting import hosting_of
from games.groups.plans import all_plans
from games.rooms import phases
from games.rooms.game import all_games
from games.rooms.locking import locked
from games.rooms.models import Kind, Pace
from games.staff.demo.parts import demos
from games.staff.demo.play import open_room, play_out
from games.training.lessons import all_lessons

NAMES = ("Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Rowan", "Willow", "Yew")
LOTS = 3
WEEK = timedelta(days=7)


@transaction.atomic
def ensure_course(teacher: Player) -> Course:
    if teaching_already := teacher.teaching.first():
        return teaching_already.course
    now = timezone.now().replace(minute=0, second=0, microsecond=0)
    course = teaching.create_course(teacher, "Markets and Uncertainty (demo)", "UTC")
    students = [_enrol(course, number, name) for number, name in enumerate(NAMES, start=1)]
    for week, plan in enumerate(all_plans(), start=-1):
        starts_at = now + week * WEEK + timedelta(hours=week + 1)
        course.lessons.create(plan=plan.key, title=plan.title, starts_at=starts_at)
    _hold_first_lesson(course, teacher, students[:-2])

    game = all_games()[0]
    work = {"game": game.key, "bots": list(game.guest_bots)[: game.max_seats - 1]}
    done = course.assignments.create(title="Week 1", count=LOTS, due_at=now - timedelta(days=2), **work)
    for number, student in enumerate(students[:-1]):
        # Some are late, and one stops short.
        started = done.due_at + timedelta(hours=9 if number % 5 == 4 else -9 - number)
        _do_homework(student, done, started, lots=1 if number == 2 else LOTS)
    course.assignments.create(title="Week 2", count=10, due_at=now + WEEK, **work)
    keys = [lesson.key for lesson in all_lessons()[:2]]
    course.assignments.create(title="Warm-up", count=len(keys), trainer_lessons=keys, due_at=now + WEEK / 2)
    for student in students:
        marking.mark_student(student)
    return course


def _enrol(course: Course, number: int, name: str) -> Student:
    player = new_guest(f"{name} (demo)", scope=course.name_scope)
    course.guests.add(player)
    section = "Morning" if number % 2 else "Afternoon"
    return course.students.create(
        name=f"Demo Student {number:02}", school_id=f"D{1000 + number}", sections=[section], player=player
    )


def _hold_first_lesson(course: Course, teacher: Player, present: list[Student]) -> None:
    lesson = course.lessons.earliest("starts_at")
    group = lessons.open_group(lesson, teacher)
    for student in present:
        assert student.player
        lessons.join(lesson, student.player)
    demo = demos.get(group.game)
    assert demo
    # The plan's second step is an experiment, so this one round shows the whole debrief.
    experiment = next((each.key for each in hosting_of(group.game).experiments), "")
    for table in rounds.start_round(group, step=2, experiment=experiment, lots=LOTS, pace=Pace.TIMED).rooms():
        with locked(table.code) as room:
            players = [seat.player for seat in room.seated()]
            for player, strategy in _strategies(room.game, players).items():
                room.seats.filter(player=player).update(strategy=strategy)
            phases.wait(room, lesson.starts_at, 0)
        play_out(room, LOTS, dict.fromkeys(players, demo.answer_the_teacher))
    rounds.finish(group)


def _do_homework(student: Student, assignment: Assignment, started: datetime, lots: int) -> None:
    assert student.player
    bots = {bot_player(name): key for key, name in homework.bots_of(assignment).items()}
    seats = _strategies(assignment.game, [student.player]) | bots
    room = open_room(assignment.game, seats, started, Kind.PRIVATE)
    play_out(room, lots)
    student.marks.create(assignment=assignment).sittings.create(room=room)


def _strategies(game_key: str, players: list[Player]) -> dict[Player, str]:
    demo = demos.get(game_key)
    assert demo
    return demo.strategies(players)
