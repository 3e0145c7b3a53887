"""Rooms in a browser, on a network that is slow or comes and goes."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import connected, enter
from tests.support.play import member, private_room, seen_by

# While `isCut` is set, a socket takes no command, and closes as it opens.
CUTTABLE = """
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            sockets.push(this);
            if (window.isCut) this.addEventListener("open", () => this.close());
        }
        get readyState() { return window.isCut ? WebSocket.CONNECTING : super.readyState; }
    };
"""


@pytest.mark.parametrize("game", ["auction", "books", "tickets"])
def test_a_connection_error_goes_when_the_connection_is_back(site, browse, game):
    me = member()
    room = private_room(me, member(), game=game, clock_seconds=120)
    page = browse(user=me.user)
    page.add_init_script(CUTTABLE)
    page.clock.install()
    enter(page, room.get_absolute_url())
    page.evaluate("isCut = true; sockets.at(-1).close()")
    expect(page.locator("#connection")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    for name in {"auction": ["Pass"], "books": ["Blue YES", "Place order"], "tickets": ["Deal"]}[game]:
        page.get_by_role("button", name=name).first.click()
    expect(page.locator("main")).to_contain_text("You're offline")
    page.evaluate("isCut = false; dispatchEvent(new Event('online'))")
    page.clock.run_for(3000)
    connected(page)
    expect(page.locator("main")).not_to_contain_text("You're offline")


def test_start_carries_the_entropy_when_the_socket_has_not_opened(site, browse):
    me = member()
    room = private_room(me, game="tickets", start=False)
    page = browse(user=me.user)
    page.add_init_script(f"{CUTTABLE}; window.isCut = true")
    page.goto(room.get_absolute_url())
    page.get_by_role("button", name="Play Sage alone").click()
    expect(page.locator("#board")).to_be_visible()
    table = seen_by(room).table
    remembered = "id => JSON.parse(localStorage[`proof:${id}`] ?? '{}').entropy"
    kept = page.wait_for_function(remembered, arg=table.id)
    assert len(table.proof.entropy[0]) == 32 and kept.json_value() == table.proof.entropy[0]


def test_a_tap_made_while_the_first_socket_opens_is_sent_once_it_has(site, browse):
    me = member()
    room = private_room(me, member(), clock_seconds=120)
    page = browse(user=me.user)
    page.add_init_script(CUTTABLE)
    enter(page, room.get_absolute_url())
    page.evaluate("isCut = true")
    page.get_by_role("button", name="Pass").click()
    page.evaluate("isCut = false; sockets[0].dispatchEvent(new Event('open'))")
    expect(page.locator("#bid-status")).to_contain_text("You pass")


def test_a_rooms_buttons_show_that_they_wait_for_its_script(site, browse):
    me = member()
    room = private_room(me, member(), clock_seconds=120)
    page, held = browse(user=me.user), []
    page.route("**/js/auction.js", lambda route: held.append(route))
    page.goto(room.get_absolute_url(), wait_until="commit")
    expect(page.locator("#pass")).to_have_css("opacity", "0.55")
    held[0].continue_()
    page.locator("#pass").click()
    expect(page.locator("#bid-status")).to_contain_text("You pass")
