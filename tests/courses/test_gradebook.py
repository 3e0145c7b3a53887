"""The files that Canvas and Moodle import, and the size of the gradebook's work."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.courses.models import Mark, Student

pytestmark = pytest.mark.django_db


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
    assert table(marked.get("gradebook.csv", **{"for": "canvas"})) == [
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
    assert "leaves out the 1 who" in marked.get("gradebook/").text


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
