"""Short ways to work a Polyzoa table in a browser."""

from playwright.sync_api import expect

from tests.support.play import fresh, run_out


def move_on(room, *pages):
    """End the phase, and wait for the pages to show the next."""
    room = run_out(room)
    for page in pages:
        caught_up(room, page)
    return room


def caught_up(room, page):
    room = fresh(room)
    expect(page.locator(f"#room[data-stage={room.stage}][data-phase='{room.phase}']")).to_be_attached()


def assert_in_view(page, *selectors):
    """Wholly on screen without scrolling, and clear of the dock that is fixed along the bottom."""
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    dock = page.locator("#dock").bounding_box()
    assert dock["y"] + dock["height"] <= page.viewport_size["height"]
    for selector in selectors:
        box = page.locator(selector).bounding_box()
        assert 0 <= box["y"] <= dock["y"] - box["height"], selector
