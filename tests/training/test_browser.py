"""The trainer in a browser: with one thumb, by keyboard alone, and on a bad network."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.training.models import Attempt, Run
from tests.support.browser import assert_accessible
from tests.support.taps import Finger
from tests.training.helpers import best_answer, open_attempt


def test_a_visitor_does_a_lesson_with_one_thumb_and_no_page_load(site, browse):
    page = browse(375, has_touch=True, allow="ERR_FAILED|htmx:")
    page.goto("/")
    page.get_by_role("link", name="Learn", exact=True).tap()
    page.get_by_role("link", name="Counting the deck").tap()
    page.get_by_role("button", name="Try it").tap()
    page.evaluate("window.isSamePage = true")
    answer, problem = page.get_by_role("button", name="Answer"), page.get_by_role("alert")

    answer.tap()
    expect(problem).to_have_text("The price must be a number from 0 to 100.")
    for digit in best_answer(open_attempt()):
        page.locator(".keypad").get_by_text(digit).tap()
    page.route("**/answer/", lambda route: route.abort(), times=1)
    answer.tap()
    expect(problem).to_contain_text("Try again")
    # Another tap this soon would be taken for a double tap.
    answer.click()
    expect(page.locator("#announcer")).to_contain_text("Right!")
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport()
    assert_accessible(page)
    assert page.evaluate("window.isSamePage")


def test_a_sprint_by_keyboard_ends_when_the_server_says_so(site, browse):
    page = browse()
    page.goto("/train/sprint/")
    expect(page.get_by_role("button", name="Start the clock")).to_be_focused()
    page.keyboard.press("Enter")
    for solved in range(4):
        expect(page.locator(".sprint-score")).to_contain_text(f"Solved: {solved}")
        expect(page.locator("#answer:focus, #prompt:focus")).to_be_visible()
        best = best_answer(open_attempt())
        page.keyboard.type(f"{best}\n" if page.locator("#answer").count() else str(int(best) + 1))
    expect(page.locator(".sprint-score")).to_contain_text("Solved: 4")
    page.clock.install()
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text(":")
    Run.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    page.clock.fast_forward("03:01")
    expect(page.locator(".result")).to_contain_text("Time's up")
    assert_accessible(page)


def test_hard_mode_shows_each_card_once_and_a_double_tap_skips_no_explanation(site, browse):
    page = browse(375, tap_guard=True)
    finger = Finger(page)
    page.goto("/train/puzzles/books-quote/?hard=1")
    page.locator("[data-default]").press("Enter")
    page.locator("[data-flash]").press("Enter")
    for name in open_attempt().puzzle["turned"]:
        expect(page.locator(".scene .card")).to_have_attribute("data-card", name)
        page.clock.run_for(900)
    expect(page.locator(".scene .card")).to_have_count(0)
    finger.double_tap(
        page.locator(".option").last, answered=lambda: expect(page.locator(".outcome")).to_be_visible()
    )
    assert Attempt.objects.count() == 1


def test_the_slider_sets_a_quote_and_a_bid_on_the_narrowest_phone(site, browse):
    page = browse(320, 568)
    page.goto("/train/market/")
    page.get_by_role("button", name="Cards on show").click()
    page.get_by_role("slider").fill("30")
    page.get_by_role("button", name="More").click()
    page.get_by_text("±4").click()
    page.get_by_role("button", name="Buy at 27 · Sell at 35").click()
    expect(page.locator(".prompt")).to_contain_text("You quoted 27 / 35")
    page.goto("/train/ladder/")
    page.get_by_role("button", name="Novice").click()
    page.get_by_role("slider").fill("7")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("button", name="Bid", exact=True).click()
    expect(page.get_by_role("row", name="You $7")).to_be_visible()
    assert_accessible(page)
