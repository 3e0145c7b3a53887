"""The gradebook as CSV, one row a student: for Canvas, for Moodle, and with everything for a spreadsheet."""

import re
from collections.abc import Callable, Sequence

from django.utils import timezone

from games.courses.gradebook import Gradebook, Line, Work
from games.courses.models import Student
from games.rules.spreadsheet import write_csv

TOTALS = {
    "attendance": "Attendance",
    "completion": "Completion",
    "on_time": "On time",
    "accuracy": "Accuracy",
}
MEASURES = {"mark": "mark", "completion": "completion", "on_time": "on time", "accuracy": "accuracy"}
# What Moodle can match a student by, with its own heading for each.
MOODLE_KEYS = {"school_id": "ID number", "email": "Email address", "login": "Username"}
POINTS_POSSIBLE = "Points Possible"
# Canvas takes a column or row with these words, in these capitals, for one of its own, and skips it.
_CANVAS_WORDS = re.compile(rf"(Current|Final|Override) (Score|Points|Grade)|{POINTS_POSSIBLE}")

Cell = str | float


def for_canvas(book: Gradebook, measures: Sequence[str]) -> str:
    """Canvas wants these five columns first. It matches by its own ID, then the SIS ids, then the name."""
    headings = [_for_canvas(heading) for heading in _headings(book, measures)]
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *headings],
        [POINTS_POSSIBLE, "", "", "", "", *[100] * len(headings)],
    ]
    for line in book.lines:
        student = line.student
        name = _for_canvas(student.name)
        who = [
            name,
            student.canvas_id,
            student.school_id,
            student.login or student.email,
            student.listed_sections,
        ]
        rows.append([*who, *_figures(line, measures, excused="EX")])
    # Canvas reads a byte order mark as part of the first cell, which then can't be a quoted one.
    return write_csv(rows, for_excel=False)


def _for_canvas(text: str) -> str:
    return _CANVAS_WORDS.sub(lambda words: words[0].lower(), text)


def moodle_key(students: Sequence[Student]) -> str:
    """The field that most students have."""
    return max(MOODLE_KEYS, key=lambda field: sum(bool(getattr(student, field)) for student in students))


def for_moodle(book: Gradebook, measures: Sequence[str]) -> str:
    """A student with no id is left out: Moodle would give their grades to the student in the row above."""
    key = moodle_key([line.student for line in book.lines])
    rows: list[list[Cell]] = [[MOODLE_KEYS[key], "Full name", *_headings(book, measures)]]
    for line in book.lines:
        if known_as := getattr(line.student, key):
            rows.append([known_as, line.student.name, *_figures(line, measures, excused="")])
    return write_csv(rows)


def for_a_spreadsheet(book: Gradebook, measures: Sequence[str]) -> str:
    """Always has every measure, with statuses and times in the current time zone."""
    header = ["Student", "Student ID", "Email address", "Username", "Section", "Nickname", "Roster number"]
    header += _headings(book, list(MEASURES))
    header += [f"{each.title}: {part}" for each in book.assignments for part in ("status", "finished")]
    for number, lesson in enumerate(book.lessons, start=1):
        header += [f"Lesson {number}, {lesson.title}: {part}" for part in ("attendance", "accuracy")]
    rows: list[Sequence[Cell]] = [header]
    for line in book.lines:
        student = line.student
        row: list[Cell] = [
            student.name,
            student.school_id,
            student.email,
            student.login,
            student.listed_sections,
        ]
        row += [student.player.name if student.player else "", student.pk]
        row += _figures(line, list(MEASURES), excused="")
        for work in line.homework:
            row += [
                work.status,
                f"{timezone.localtime(at):%Y-%m-%d %H:%M}" if (at := work.finished_at) else "",
            ]
        for attended in line.lessons:
            row += [attended.status, _figure(attended.accuracy)]
        rows.append(row)
    return write_csv(rows)


WRITERS: dict[str, Callable[[Gradebook, Sequence[str]], str]] = {
    "canvas": for_canvas,
    "moodle": for_moodle,
    "spreadsheet": for_a_spreadsheet,
}


def _headings(book: Gradebook, measures: Sequence[str]) -> list[str]:
    totals = [f"Burncard {name.lower()}" for name in TOTALS.values()]
    return totals + [
        f"{each.title}: {MEASURES[measure]}" for each in book.assignments for measure in measures
    ]


def _figures(line: Line, measures: Sequence[str], excused: str) -> list[Cell]:
    totals = [_figure(getattr(line, total)) for total in TOTALS]
    return totals + [_measure(work, measure, excused) for work in line.homework for measure in measures]


def _measure(work: Work, measure: str, excused: str) -> Cell:
    """Blank until the work is finished or due, so that nobody gets a 0 for work that they may still do."""
    if work.status == "excused":
        return excused
    return _figure(getattr(work, measure)) if work.counts else ""


def _figure(value: float | None) -> Cell:
    return "" if value is None else round(value, 1)
