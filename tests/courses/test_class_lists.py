"""Real layouts of class lists, sent through the page that adds them."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.courses.roster.importing import likely_twins
from tests.courses.classroom import Classroom
from tests.support.workbooks import workbook

pytestmark = pytest.mark.django_db
ROSTERS = Path(__file__).with_name("rosters")
ECON = "ECON 210 Markets and Strategy (Autumn 2026)"


@pytest.fixture
def empty():
    classroom = Classroom()
    classroom.course.students.all().delete()
    return classroom


def form_with(name):
    if name.endswith(".txt"):
        return {"text": (ROSTERS / name).read_text()}
    return {"file": SimpleUploadedFile(name, (ROSTERS / name).read_bytes())}


def roster(classroom):
    """Each student's details, without the empty ones."""
    rows = classroom.course.students.order_by("pk").values_list(
        "name", "school_id", "email", "login", "sections"
    )
    return [tuple(filter(None, row)) for row in rows]


RIGHT = {
    "moodle-pt.csv": [
        ("Rita Prado", "70011", "rita@example.edu"),
        ("Rita Neves", "70012", "rita.n@example.edu"),
    ],
    "moodle-de.csv": [("Jule Brandt", "70011", "jule@example.edu", ["Dienstag"])],
    "two-sections.csv": [
        ("Ida Marsh", "1", ["Lab A"]),
        ("Tom Okoro", "2", ["Lab A", "Team 3"]),
        ("Luz Vega", "3", ["Lab A"]),
        ("Ben Hale", "4", ["Lab B"]),
    ],
    "canvas-long-sections.csv": [
        ("Marsh, Ida", "70011", "imarsh", [f"{ECON} Lecture 001 [40211]", f"{ECON} Discussion 102 [40213]"])
    ],
    "brightspace.csv": [
        ("Ida Marsh", "0070011", "ida@example.edu", "imarsh"),
        ("Tom Okoro", "S70012", "tom@example.edu", "tokoro"),
    ],
    "canvas-assignment-called-email.csv": [("Marsh, Ida", "70011", "imarsh", ["Lab A"])],
    "classroom-points-in-email-column.csv": [("Ida Marsh", "ida@example.edu")],
    "outlook.txt": [
        ("Marsh, Ida", "ida@example.edu"),
        ("Okoro, Tom", "tom@example.edu"),
        ("Luz Vega", "luz@example.edu"),
    ],
    "class-list.xlsx": [
        ("Ida Marsh", "70011", "ida@example.edu"),
        ("Luz Núñez", "0070012", "luz@example.edu"),
    ],
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_list_gives_the_right_roster(empty, name):
    empty.add_list(**form_with(name))
    assert roster(empty) == RIGHT[name]


def test_names_on_one_line_are_sent_back_with_the_cause(empty):
    assert "Put one on each line" in empty.post("roster/add/", **form_with("names-one-line.txt")).text
    empty.add_list(text='"García López, María José"')
    assert roster(empty) == [("García López, María José",)]


@pytest.mark.parametrize("order", [1, -1])
def test_ids_that_lost_their_zeros_add_nobody(empty, order):
    for name in ["zeros-kept.csv", "zeros-lost.csv"][::order]:
        empty.add_list(**form_with(name))
    empty.add_list(text="Ida M. Marsh,70011\nBen Hale,70012")
    assert roster(empty) == [("Ida M. Marsh", "0070011"), ("Tom Okoro", "0070012"), ("Ben Hale", "70012")]
    assert not likely_twins(empty.course.students.all())


@pytest.mark.parametrize(
    ("name", "school_id"),
    [("Sly Stranger", "0070011"), ("Ida Marsh", "0070011"), ("Ida", "70011"), ("Ida Marsh", "")],
)
def test_a_list_never_gives_its_place_to_someone_who_joined_by_link(empty, monkeypatch, name, school_id):
    # The pair counts as one student against the limit.
    monkeypatch.setattr("games.courses.roster.importing.MAX_STUDENTS", 2)
    joined = empty.course.students.create(name=name, school_id=school_id, is_listed=False)
    preview = empty.post("roster/add/", **form_with("zeros-kept.csv"))
    assert "1 who joined by link may be on this list" in preview.text
    for _ in range(2):
        empty.add_list(**form_with("zeros-kept.csv"))
    joined.refresh_from_db()
    assert (joined.name, joined.school_id, joined.is_listed) == (name, school_id, False)
    ida = empty.course.students.get(is_listed=True, name="Ida Marsh")
    assert ida.code != joined.code
    assert likely_twins(empty.course.students.all()) == [(ida, joined)]

    merged = empty.post("roster/merge/", keep=ida.pk, other=joined.pk, from_roster="")
    assert merged.url == f"{empty.url}roster/"
    assert roster(empty) == [("Ida Marsh", "0070011"), ("Tom Okoro", "0070012")]


def test_ids_that_were_stored_with_brightspaces_mark_are_mended(empty):
    empty.course.students.create(name="Tom Okoro", school_id="#S70012", login="#tokoro")
    empty.add_list(text="Name,OrgDefinedId,Username\nTom Okoro,#S70012,#tokoro")
    assert roster(empty) == [("Tom Okoro", "S70012", "tokoro")]


def test_a_student_in_two_sections_is_offered_the_lessons_of_both(empty):
    empty.add_list(**form_with("two-sections.csv"))
    assert empty.course.sections() == ["Lab A", "Lab B", "Team 3"]
    empty.open_lesson(section="Lab A")
    for name, is_offered in ("Tom Okoro", True), ("Luz Vega", True), ("Ben Hale", False):
        phone = empty.phone_of(empty.course.students.get(name=name))
        assert ("Join the lesson" in phone.get(empty.url).text) == is_offered


def test_the_teacher_changes_a_guess_and_sees_the_result_before_it_is_stored(empty):
    page = empty.post("roster/add/", text="Name,Day,Notes\nIda Marsh,Friday,late")
    assert "Ignored columns: Day, Notes" in page.text
    choice = {"column-1": "sections"}
    page = empty.post("roster/add/", checked=page.context["checked"], **choice)
    assert "Ignored columns: Notes" in page.text
    assert roster(empty) == []
    empty.post("roster/add/", checked=page.context["checked"], **choice)
    assert roster(empty) == [("Ida Marsh", ["Friday"])]


def test_the_teacher_can_say_which_row_has_the_headings(empty):
    page = empty.post("roster/add/", text="Imię;Nazwisko\nIda;Marsh\nTom;Okoro")
    page = empty.post("roster/add/", checked=page.context["checked"], header_row="1")
    empty.post("roster/add/", checked=page.context["checked"], header_row="1")
    assert roster(empty) == [("Ida Marsh",), ("Tom Okoro",)]


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [(["", "login"], "No column is read as a name"), (["name"] * 2, "2 columns are read as")],
)
def test_a_choice_that_cannot_work_is_explained_and_can_be_changed(empty, kinds, cause):
    checked = empty.post("roster/add/", text="Name,ID\nIda Marsh,1").context["checked"]
    page = empty.post("roster/add/", checked=checked, **{f"column-{n}": kind for n, kind in enumerate(kinds)})
    assert cause in page.text
    assert 'name="column-1"' in page.text


def test_the_preview_names_the_sheet_that_was_read_and_the_rows_left_out(empty):
    content = workbook({"Lab A": [["Name", "ID"], ["Ida Marsh", 1], ["Total", 1]], "Lab B": [["Name"]]})
    page = empty.post("roster/add/", file=SimpleUploadedFile("list.xlsx", content)).text
    assert "only “Lab A” was read" in page
    assert "row 3 (Total)" in page


def test_a_teacher_edits_sections_one_on_each_line(empty):
    ida = empty.course.students.create(name="Ida Marsh", sections=["Lab A", "Team 3"])
    assert "Lab A\nTeam 3</textarea>" in empty.desk.get(ida.get_absolute_url()).text
    empty.desk.post(
        ida.get_absolute_url(), {"name": "Ida Marsh", "sections": "Mon, Wed\r\n\r\nLab B\r\nlab b"}
    )
    assert roster(empty) == [("Ida Marsh", ["Mon, Wed", "Lab B"])]
