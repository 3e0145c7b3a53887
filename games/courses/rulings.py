"""What a teacher decides about a student's marks, whatever the games say."""

from collections.abc import Mapping
from datetime import datetime

from games.courses.locking import locked
from games.courses.models import Assignment, Lesson, Mark, Student


def set_attendance(lesson: Lesson, rulings: Mapping[str, str]) -> None:
    """`rulings` is by the student's id, as text. An empty one goes back to what the games say."""
    with locked(lesson.course, lesson):
        before = dict(lesson.marks.values_list("student", "ruling"))
        for student in lesson.course.students.order_by("pk"):
            ruling = rulings.get(str(student.pk))
            if ruling in ("", *Mark.Ruling.values) and ruling != before.get(student.pk, ""):
                student.marks.update_or_create(lesson=lesson, defaults={"ruling": ruling})


def set_exception(
    student: Student, assignment: Assignment, extended_to: datetime | None, excused: bool
) -> None:
    with locked(student.course, student, assignment):
        ruling = Mark.Ruling.EXCUSED if excused else ""
        student.marks.update_or_create(
            assignment=assignment, defaults={"ruling": ruling, "extended_to": extended_to}
        )
