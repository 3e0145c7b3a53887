from playwright.sync_api import expect

from tests.support.browser import assert_accessible, connected
from tests.support.follow_ups import drain
from tests.support.play import member


def enter_code(phone, code):
    phone.goto("/courses/")
    phone.get_by_label("Your personal code").fill(code.lower())
    phone.keyboard.press("Enter")


def test_a_teacher_sets_homework_and_a_student_finishes_it_on_a_second_phone(site, browse):
    desk = browse(user=member().user, timezone_id="Europe/Paris")
    desk.goto("/courses/new/")
    desk.get_by_label("Title").fill("Game Theory")
    expect(desk.get_by_label("Time zone")).to_have_value("Europe/Paris")
    desk.get_by_role("button", name="Make the course").click()
    desk.get_by_role("link", name="Set homework").click()
    desk.get_by_label("Title").fill("Week 1")
    desk.get_by_label("How many lots").fill("1")
    desk.get_by_role("button", name="Save the homework").click()
    desk.get_by_role("link", name="Roster").click()
    desk.get_by_role("link", name="Add a list").click()
    desk.get_by_label("Paste a list").fill("Ada Lovelace, 1815\nCarl Gauss, 1777")
    desk.get_by_role("button", name="Check the list").click()
    desk.get_by_role("button", name="Save to the roster").click()
    desk.get_by_role("link", name="Ada Lovelace").click()
    code = desk.locator(".shown-code").inner_text()

    old_phone, phone = browse(width=375), browse(width=375)
    enter_code(old_phone, code)
    old_phone.get_by_label("Nickname").fill("Countess")
    old_phone.get_by_role("button", name="Open the course").click()
    old_phone.get_by_role("button", name="Start").click()
    expect(old_phone.get_by_label("Your bid, in dollars")).to_be_visible()
    room_url = old_phone.url
    old_phone.close()

    enter_code(phone, code)
    phone.get_by_role("button", name="Open the course").click()
    assert_accessible(phone)
    phone.get_by_role("button", name="Carry on").click()
    connected(phone)
    assert phone.url == room_url
    # A bot may win the lot on any street.
    heading, streets = phone.get_by_role("heading", level=1), 0
    while "reveal" not in (street := heading.text_content()):
        phone.get_by_role("button", name="Pass and lock in").click()
        expect(heading).not_to_have_text(street)
        streets += 1
    expect(phone.locator(".verdict")).to_be_visible()

    drain("marks")
    desk.get_by_role("link", name="Gradebook").click()
    desk.get_by_label("Find a student").fill("ada")
    expect(desk.locator("#gradebook tbody tr:visible .total").nth(1)).to_have_text("100%")
    expect(desk.get_by_role("link", name="Carl Gauss")).to_be_hidden()
    assert_accessible(desk)
    with desk.expect_download() as download:
        desk.get_by_role("link", name="Decisions").click()
    assert download.value.path().read_text().count('"homework","Week 1"') == streets
