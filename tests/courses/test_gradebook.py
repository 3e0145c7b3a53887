"""The files that Canvas and Moodle import, and the size of the gradebook's work."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.courses.models import Mark, Student
from tests.courses.classroom import said
from tests.study.games import words

pytestmark = pytest.mark.django_db
SYSTEMS = ["canvas", "moodle"]


@pytest.fixture
def marked(classroom):
    ada, blaise, carl = classroom.students
    due = classroom.set_homework(due_in=timedelta(days=-1))
    classroom.set_homework("Not due yet")
    Student.objects.filter(pk=ada.pk).update(canvas_id="5501", login="ada", sections=["Tuesday"])
    Student.objects.filter(pk=carl.pk).update(name="=Points Possible", school_id="")
    Mark.objects.create(student=ada, assignment=due, finish_times=[1], accuracy=80)
    Mark.objects.create(student=blaise, assignment=due, ruling="excused")
    return classroom


def table(response):
    return list(csv.reader(io.StringIO(response.content.decode())))


def test_canvas_gets_its_five_columns_its_points_and_no_byte_order_mark(marked):
    totals = [f"Burncard {name}" for name in ("attendance", "completion", "on time", "accuracy")]
    assert table(marked.get("gradebook.csv", totals="on", **{"for": "canvas"})) == [
        [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            *totals,
            "Week 1: mark",
            "Not due yet: mark",
        ],
        ["Points Possible", "", "", "", "", *["100"] * 6],
        ["'=points possible", "", "", "", "", "", "0.0", "0.0", "", "0.0", ""],
        ["Ada Lovelace", "5501", "S1000", "ada", "Tuesday", "", "50.0", "50.0", "80.0", "40.0", ""],
        ["Blaise Pascal", "", "S1001", "", "", "", "", "", "", "EX", ""],
    ]


def test_canvas_gets_no_heading_that_it_would_skip_as_its_own(classroom):
    classroom.set_homework("Final Points")
    assert table(classroom.get("gradebook.csv", **{"for": "canvas"}))[0][-1] == "final points: mark"


def test_moodle_gets_only_numbers_and_only_students_it_can_match(marked):
    rows = marked.rows(**{"for": "moodle", "measure": ["completion", "accuracy"]})
    columns = "ID number", "Week 1: completion", "Week 1: accuracy"
    assert [[row[name] for name in columns] for row in rows] == [["S1000", "50.0", "80.0"], ["S1001", "", ""]]
    assert "leaves out those with no “ID number”: =Points Possible" in words(marked.get("gradebook/"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_gets_the_totals_only_if_they_are_asked_for(marked, system):
    def figures(**query):
        return [name for name in marked.rows(**{"for": system}, **query)[0] if ":" in name or "Burn" in name]

    assert figures() == ["Week 1: mark", "Not due yet: mark"]
    assert len(figures(totals="on")) == 6
    assert "would hold no marks" in said(marked.get("gradebook.csv", measure="", **{"for": system}))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "twin",
    [
        {"name": "Ada L", "school_id": "s1000", "is_listed": False},
        {"name": "A. King", "login": "ada", "school_id": "77"},
        {"name": "Lovelace, Ada", "is_listed": False},
    ],
)
def test_two_entries_for_one_student_send_the_teacher_to_the_merge(marked, system, twin):
    other = marked.course.students.create(**twin)
    refused = marked.get("gradebook.csv", **{"for": system})
    assert f"“Ada Lovelace” and “{other.name}” may be one student" in said(refused)
    assert "Merge them</button>" in marked.desk.get(refused.url).text
    assert len(marked.rows()) == 4
    marked.post("roster/merge/", keep=marked.students[0].pk, other=other.pk)
    assert sum("S1000" in row.values() for row in marked.rows(**{"for": system})) == 1


def test_canvas_gets_no_login_twice(marked):
    ada, blaise, _ = marked.students
    Student.objects.filter(pk=ada.pk).update(login="shared@example.edu")
    Student.objects.filter(pk=blaise.pk).update(email="shared@example.edu")
    assert [row["SIS Login ID"] for row in marked.rows(**{"for": "canvas"})[2:]] == ["shared@example.edu", ""]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_course_with_a_list_sends_only_listed_students_and_names_the_rest(marked, system):
    def is_sent():
        return any("typo" in row.values() for row in marked.rows(**{"for": system}))

    marked.course.students.create(name="Emmy Noether", school_id="typo", is_listed=False)
    assert not is_sent()
    assert "are left out: Emmy Noether" in words(marked.get("gradebook/"))
    Student.objects.update(is_listed=False)
    assert is_sent()
    assert "are left out" not in words(marked.get("gradebook/"))


def test_students_with_one_name_are_told_apart(marked):
    marked.course.students.create(name="Ada Lovelace", school_id="S2000")
    page = words(marked.get("gradebook/"))
    assert "Ada Lovelace S1000" in page and "Ada Lovelace S2000" in page and "S1001" not in page
    names = [row["Student"] for row in marked.rows(**{"for": "canvas"})[2:]]
    assert names == ["Ada Lovelace (S1000)", "Ada Lovelace (S2000)", "Blaise Pascal"]

    first, second = (marked.course.students.create(name="Wei Li", school_id="7") for _ in "12")
    marked.phone_of(first, "Owl")
    lines = marked.get("gradebook/").context["book"].lines
    assert [line.distinction for line in lines[-2:]] == ["plays as Owl", f"roster number {second.pk}"]


def test_the_gradebook_can_be_narrowed_and_ordered(marked):
    def names(**query):
        return [line.student.name[:3] for line in marked.get("gradebook/", **query).context["book"].lines]

    assert names(section="Tuesday") == ["Ada"]
    assert names(order="accuracy") == ["=Po", "Bla", "Ada"]


def test_the_gradebook_takes_no_more_queries_for_a_larger_class(marked):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            marked.get("gradebook/")
        return len(captured)

    few = queries()
    marked.add_list(text="\n".join(f"Person Number {number},{number}" for number in range(30)))
    marked.set_homework("More")
    assert queries() == few
