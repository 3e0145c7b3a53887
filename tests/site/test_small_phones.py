"""The tables at the narrowest widths, with every seat taken."""

import pytest
from playwright.sync_api import expect

from tests.polyzoa.pages import move_on
from tests.polyzoa.tables import buy, order
from tests.support.browser import enter
from tests.support.play import bid, member, private_room

SIZES = [(320, 568), (360, 640), (1280, 500)]
SMALLEST_CARD_TEXT_PX = 12
# Pairs of words that are drawn over each other. What floats above the page, such as the dock, is left out.
OVERLAPS = """() => {
    const boxes = [];
    const walker = document.createTreeWalker(document.getElementById("room"), NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        const isSeen = node.data.trim() && parent.checkVisibility({ visibilityProperty: true });
        if (!isSeen || parent.closest(".sr-only, .dock, .stakes, .card, .card-back, svg, caption")) continue;
        const range = new Range();
        range.selectNode(node);
        const clip = parent.closest(".clip, .card-market, .card-credit, .my-rides")?.getBoundingClientRect();
        for (const { left, right, top, bottom } of range.getClientRects()) {
            // A line's box is taller than its letters.
            const margin = (bottom - top) / 4;
            boxes.push({ node, left, right: Math.min(right, clip?.right ?? right),
                         top: top + margin, bottom: Math.min(bottom - margin, clip?.bottom ?? bottom) });
        }
    }
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return boxes.flatMap((a, index) => boxes.slice(index + 1)
        .filter(b => a.node !== b.node && meet(a, b)).map(b => `${a.node.data} | ${b.node.data}`));
}"""
# iOS lets an AudioContext sound only if it was made or resumed while a tap was being handled.
AUDIO_SPY = """
    localStorage.sound = "on";
    window.madeDuring = [];
    window.AudioContext = class extends AudioContext {
        constructor() { super(); madeDuring.push(window.event?.type); }
    };
"""


def assert_holds_together(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(OVERLAPS) == [], width
        page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
        expect(page.locator("#clock")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("game", "seats"), [("auction", 4), ("books", 8), ("tickets", 4)])
def test_nothing_overlaps_and_the_clock_stays_in_sight(site, browse, game, seats):
    me, *others = [member("Wolfgang Wellingborough"), *(member() for _ in range(seats - 1))]
    room = private_room(me, *others, game=game, pace="when_ready", clock_seconds=120)
    page = browse(user=me.user, reduced_motion="reduce")
    for _ in range(2):
        if game == "auction":
            for player in (me, *others):
                bid(room, player, 1_234_56)
        elif game == "books":
            order(room, me, "yellow", "yes", 36, 100)
        else:
            buy(room, me, 0, stake=500)
        enter(page, room.get_absolute_url())
        assert_holds_together(page)
        while move_on(room, page).stage != "review":
            pass
        assert_holds_together(page)
        if game == "auction":
            page.set_viewport_size({"width": 320, "height": 568})
            size = page.locator(".card-market").first.evaluate("text => getComputedStyle(text).fontSize")
            assert float(size.removesuffix("px")) >= SMALLEST_CARD_TEXT_PX
            return
        move_on(room, page)


def test_sound_is_started_by_a_tap_and_never_by_a_push(site, browse):
    me = member()
    room = private_room(me, member(), clock_seconds=120)
    page = browse(width=360, user=me.user)
    page.add_init_script(AUDIO_SPY)
    enter(page, room.get_absolute_url())
    move_on(room, page)
    assert page.evaluate("madeDuring") == []
    page.get_by_role("button", name="Pass").click()
    move_on(room, page)
    assert page.evaluate("madeDuring") == ["click"]
