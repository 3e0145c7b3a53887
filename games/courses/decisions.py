"""Every graded decision of a course as tidy CSV, one row each, and the codebook that explains its columns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from itertools import islice
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from games.archive.models import GAMES_AT_A_TIME, FinishedGame, Visibility
from games.coach.grades import GRADES, grade_of
from games.courses import homework
from games.courses.gradebook import GRACE_SECONDS
from games.courses.marking import games_of_lessons
from games.courses.models import Assignment, Course, ExerciseSitting, Lesson, Sitting
from games.groups.hosting import estimates_in, hosting_of
from games.groups.results import counted_seats
from games.rooms.game import all_games
from games.rules.spreadsheet import write_csv
from games.study.grading import graders
from games.study.models import Review
from games.training.lessons import all_lessons
from games.training.models import Attempt, Run


def _column(kind: str, meaning: str) -> Any:
    return field(default="", metadata={"type": kind, "meaning": meaning})


@dataclass(slots=True)
class Row:
    """The file's columns, in order. A cell is empty where its column doesn't apply."""

    student: int = _column(
        "integer", "The student's roster number, as in the full gradebook. It is no real id."
    )
    activity: str = _column("text", "lesson, homework or trainer.")
    title: str = _column("text", "The title of the lesson or homework.")
    round: int = _column("integer", "In a lesson, the round, from 1.")
    table: int = _column("integer", "In a lesson, the table within its round, from 1.")
    experiment: str = _column("text", "In a lesson, the key of the round's experiment, if it had one.")
    condition: str = _column("text", "The condition that the table was dealt into, at random.")
    game: str = _column("text", "The game's key, or for the trainer the key of its lesson or exercise.")
    record_id: str = _column(
        "text", "The id of the lot or table. Its replay and its record have the same id."
    )
    seat: int = _column("integer", "The student's seat in that record, from 0.")
    time: str = _column("date and time", "When the game ended or the puzzle was answered, in ISO 8601.")
    late: int = _column("0 or 1", "For homework, 1 if that was after the student's due date.")
    step: str = _column(
        "text", "The street or window, as the replay names it, or a puzzle's or quote's number."
    )
    kind: str = _column("text", "The kind of decision or puzzle.")
    subject: str = _column("text", "What was being decided: the street, question or book.")
    estimate: int = _column("integer", "What the student said it was worth before bidding, if asked.")
    chosen: float = _column("number", "The amount bid, in the game's unit, or the answer given to a puzzle.")
    best: float = _column(
        "number", "The bid with the highest expected profit, on what the student could see."
    )
    cost: int = _column(
        "integer", "Expected profit of the best choice less that of the one made, in the unit."
    )
    yardstick: int = _column("integer", "The cost beyond which the decision is a blunder, in the same unit.")
    grade: str = _column("text", f"One of {', '.join(GRADES)}. For a puzzle, right or wrong.")
    habit: str = _column("text", "The kind of error, if it was one. The codebook lists them below.")
    explanation: str = _column("text", "The coach's sentence about the decision.")


COLUMNS = [column.name for column in fields(Row)]
ROWS_AT_A_TIME = 1000


def decisions_csv(course: Course) -> Iterator[str]:
    """In pieces, since a large course has some hundreds of thousands of rows."""
    yield write_csv([COLUMNS])
    rows = map(attrgetter(*COLUMNS), _rows(course))
    while piece := write_csv(islice(rows, ROWS_AT_A_TIME), for_excel=False):
        yield piece


def codebook_csv() -> str:
    """One row for each column, and then one for each value of `game`, `experiment` and `habit`."""
    rows = [["column", "value", "type", "meaning"]]
    rows += [[each.name, "", each.metadata["type"], each.metadata["meaning"]] for each in fields(Row)]
    for game in all_games():
        if grader := graders.get(game.key):
            meaning = f"{game.title}. Its unit is such that 100 means {grader.say(100)}. {grader.method}"
            rows.append(["game", game.key, "", meaning])
            rows += [["experiment", each.key, "", each.title] for each in hosting_of(game.key).experiments]
            rows += [["habit", key, "", f"{game.title}: {each.name}."] for key, each in grader.habits.items()]
    for game, part in homework.assignables.all():
        rows += [
            ["game", key, "", f"An exercise in {game.title}, with the same unit. {each.advice}"]
            for key, each in part.exercises.items()
        ]
    rows += [["game", lesson.key, "", f"The trainer's lesson “{lesson.title}”."] for lesson in all_lessons()]
    return write_csv(rows)


def _rows(course: Course) -> Iterator[Row]:
    students = course.students_by_player()
    for lesson in course.lessons.all():
        for row, moment in _lesson_rows(lesson, students):
            row.time = _iso(moment, course)
            yield row
    for assignment in course.assignments.all():
        extensions = dict(assignment.marks.exclude(extended_to=None).values_list("student", "extended_to"))
        if assignment.exercise:
            rows = _exercise_rows(assignment)
        else:
            rows = _homework_rows(assignment) if assignment.game else _trainer_rows(assignment, students)
        for row, moment in rows:
            row.time = _iso(moment, course)
            due_at = extensions.get(row.student) or assignment.due_at
            row.title, row.late = assignment.title, int((moment - due_at).total_seconds() >= GRACE_SECONDS)
            yield row


def _lesson_rows(lesson: Lesson, students: dict[int, int]) -> Iterator[tuple[Row, datetime]]:
    games = games_of_lessons([lesson])
    estimates = estimates_in(games)
    parts = "round__number", "number", "round__experiment", "condition"
    place = [f"finished__room__group_table__{part}" for part in parts]
    for review in _reviews(games, *place):
        if student := students.get(review["player"]):
            for row in _decisions(review, student, "lesson"):
                row.title = lesson.title
                row.round, row.table, row.experiment, row.condition = (review[each] for each in place)
                row.estimate = estimates.get((review["finished"], review["seat"], row.step), row.estimate)
                yield row, review["ended_at"]


def _homework_rows(assignment: Assignment) -> Iterator[tuple[Row, datetime]]:
    sittings = Sitting.objects.filter(mark__assignment=assignment)
    student = "finished__room__sitting__mark__student"
    for review in _reviews(FinishedGame.objects.filter(room__sitting__in=sittings), student):
        for row in _decisions(review, review[student], "homework"):
            yield row, review["ended_at"]


def _exercise_rows(assignment: Assignment) -> Iterator[tuple[Row, datetime]]:
    part, exercise = homework.assignable_of(assignment), homework.exercise_of(assignment)
    assert part
    sittings = ExerciseSitting.objects.filter(mark__assignment=assignment).order_by("finished_at", "pk")
    columns = "mark__student", "state", "finished_at"
    for student, state, finished_at in sittings.values_list(*columns).iterator(GAMES_AT_A_TIME):
        if finished_at:
            for decision in part.decisions(exercise.load(state)):
                yield (
                    _with_decision(Row(student, "homework", game=exercise.key), asdict(decision)),
                    finished_at,
                )


def _reviews(games: QuerySet[FinishedGame], *extra: str) -> Iterator[dict[str, Any]]:
    shown = games.exclude(visibility=Visibility.HIDDEN)
    counted = counted_seats(shown).filter(game=OuterRef("finished"), seat=OuterRef("seat"))
    reviews = Review.objects.filter(Exists(counted), finished__in=shown, player__kind=Player.Kind.PERSON)
    columns = "finished", "seat", "player", "game", "ended_at", "decisions", *extra
    yield from reviews.order_by("ended_at", "seat").values(*columns).iterator(GAMES_AT_A_TIME)


def _decisions(review: dict[str, Any], student: int, activity: str) -> Iterator[Row]:
    record_id = str(review["finished"])
    for decision in review["decisions"]:
        row = Row(student, activity, game=review["game"], record_id=record_id, seat=review["seat"])
        yield _with_decision(row, decision)


def _with_decision(row: Row, decision: dict[str, Any]) -> Row:
    row.step, row.kind, row.subject = decision["step"], decision["kind"], decision["title"]
    row.cost, row.yardstick = decision["cost"], decision["yardstick"]
    row.grade, row.habit = grade_of(row.cost, row.yardstick), decision["habit"]
    row.explanation = decision["sentence"]
    if curve := decision["curve"]:
        row.chosen, row.best = curve["chosen"][0], curve["best"][0]
    return row


def _trainer_rows(assignment: Assignment, students: dict[int, int]) -> Iterator[tuple[Row, datetime]]:
    """A student's first time through each lesson, which is the one that is marked."""
    runs = Run.objects.filter(player__in=students, mode="lesson", key__in=assignment.trainer_lessons)
    newest_first = runs.order_by("-started_at").values_list("pk", "player", "key")
    firsts = {(students[player], key): pk for pk, player, key in newest_first}
    origins = {pk: origin for origin, pk in firsts.items()}
    attempts = Attempt.objects.filter(run__in=runs).order_by("run", "number").defer("puzzle")
    for attempt in attempts.iterator(GAMES_AT_A_TIME):
        if attempt.run_id in origins and attempt.answered_at:
            student, key = origins[attempt.run_id]
            row = Row(student, "trainer", game=key, step=str(attempt.number))
            row.kind, row.grade = attempt.kind, "right" if attempt.correct else "wrong"
            if attempt.answer is not None:
                row.chosen = attempt.answer
            yield row, attempt.answered_at


def _iso(moment: datetime, course: Course) -> str:
    return moment.astimezone(course.zone).isoformat(timespec="seconds")
