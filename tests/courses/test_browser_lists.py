from playwright.sync_api import expect

from tests.courses.classroom import Classroom
from tests.support.browser import assert_accessible


def test_a_teacher_mends_a_guess_in_the_preview_and_saves_the_list(site, browse):
    classroom = Classroom()
    phone = browse(width=375, user=classroom.teacher.user)
    phone.goto(f"{classroom.url}roster/add/")
    phone.get_by_label("Paste a list").fill("Name,Card,Day\nIda Marsh,70011,Friday")
    phone.get_by_role("button", name="Check the list").click()
    expect(phone.get_by_label("Card", exact=True)).to_have_value("school_id")
    phone.get_by_text("Ignored columns: Day").click()
    day = phone.get_by_label("Day", exact=True)
    day.focus()
    day.select_option("Sections")
    expect(phone.get_by_role("cell", name="Friday")).to_be_visible()
    expect(day).to_be_focused()
    assert_accessible(phone)
    assert not classroom.course.students.exists()

    phone.get_by_role("button", name="Save to the roster").click()
    expect(phone.get_by_text("Students added: 1.")).to_be_visible()
    assert classroom.course.students.get().sections == ["Friday"]
