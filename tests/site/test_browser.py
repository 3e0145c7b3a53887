"""What holds across the site: accessibility, weight, a phone's first screen, and calling a player back."""

import gzip

import pytest
from playwright.sync_api import expect

from games.groups import membership, rounds
from games.rooms import lifecycle
from games.rooms.game import all_games
from tests.polyzoa.pages import move_on
from tests.polyzoa.tables import buy, order
from tests.support.browser import FINISH_ANIMATIONS, assert_accessible, enter
from tests.support.play import bid, member, private_room, public_room, run_out

MAX_PAGE_BYTES = 60_000
# The cards and the action, beside the clock.
FIRST_SCREEN = {
    "auction": (".lot-cards", "#bid-form"),
    "books": ("#felt", "#listing", "#dock"),
    "tickets": ("#felt", "#board", "#ready"),
}
FOR_ANYONE = [
    "/",
    "/rules/",
    *(f"/rules/{game}/" for game in FIRST_SCREEN),
    "/markets/",
    "/leaderboards/",
    "/play/auction/new/",
    "/join/",
    "/name/",
    "/me/",
    "/accounts/login/",
    "/accounts/inactive/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-expired/",
]
FOR_MEMBERS = [
    "/",
    "/me/settings/",
    "/me/delete/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
]
MISSING = ["/rooms/nosuchroom/", "/games/00000000-0000-0000-0000-000000000000/"]
# A theme changes only colors, so the second needs only this one of axe's rules.
POOR_CONTRAST = """async () => (await axe.run({ runOnly: ["color-contrast"], preload: false }))
    .violations.flatMap(violation => violation.nodes.map(node => node.html))"""
# A headless browser never hides a tab, and has no speaker.
STAND_INS = """
    window.isHidden = true;
    Object.defineProperty(document, "hidden", { get: () => window.isHidden });
    window.notes = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = function () { window.notes += 0.5; };
"""


def assert_accessible_in_both_themes(page):
    page.emulate_media(color_scheme="light")
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    page.evaluate(FINISH_ANIMATIONS)
    assert page.evaluate(POOR_CONTRAST) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def group_with_a_debrief(host, other):
    setup = {"pace": "timed", "clock_seconds": 120, "table_size": 4, "lots": 1, "same_lots": False}
    group = membership.create_group(host, host_plays=True, game="books", **setup)
    membership.join(group, other)
    for game in ("books", "tickets"):
        room = run_out(rounds.start_round(group, game=game).rooms().get())
        order(room, host, "blue", "yes", 24, 5) if game == "books" else buy(room, host, 0)
        run_out(room)
        rounds.end_round(group)
    return group


@pytest.mark.slow
def test_the_pages_that_no_story_passes_through_are_accessible(site, browse):
    me, other = member("W" * 24), member()
    me.user.set_password("a long enough password")
    me.user.save()
    group = group_with_a_debrief(me, other).get_absolute_url()
    tables = [public_room(me, other, game=game.key) for game in all_games()]
    closed = [private_room(me, other, game="tickets"), private_room(me, other)]
    bid(closed[1], me, 5_00)
    for room in closed:
        lifecycle.close(run_out(room).code)
    rooms = [room.get_absolute_url() for room in (*tables, *closed, private_room(me, start=False))]

    stranger = browse(width=375, allow="404", reduced_motion="reduce")
    mine = browse(width=375, user=me.user, reduced_motion="reduce")
    for page, paths in (
        (stranger, [*rooms, *FOR_ANYONE, *MISSING, group]),
        (mine, [*FOR_MEMBERS, f"{group}debrief/"]),
    ):
        for path in paths:
            assert page.goto(path).status == (404 if path in MISSING else 200), path
            assert_accessible_in_both_themes(page)


@pytest.mark.parametrize("game", FIRST_SCREEN)
def test_a_game_is_light_fits_a_phone_and_calls_a_player_from_another_tab(site, browse, game):
    me = member()
    room = private_room(me, member(), member(), member(), game=game, clock_seconds=120)
    page = browse(width=375, height=667, user=me.user)
    page.add_init_script(STAND_INS)
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    enter(page, room.get_absolute_url())
    title = page.title()

    def open_the_next():
        while move_on(room, page).stage != "open":
            pass

    page.locator(FIRST_SCREEN[game][1]).locator("button:visible").first.press("Shift")
    open_the_next()
    # A new board replaces the button, and the keyboard keeps a place in the room.
    expect(page.locator("#room :focus")).to_be_visible()
    expect(page).to_have_title(f"● Your move · {title}")
    assert page.evaluate("notes") == 0
    for selector in ("#clock", *FIRST_SCREEN[game]):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)

    page.evaluate("isHidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title(title)
    page.get_by_role("button", name="Room menu").click()
    page.get_by_role("button", name="Sound").click()
    page.evaluate("notes = 0")
    open_the_next()
    assert page.evaluate("notes") > 0
    assert page.title() == title

    weight = sum(len(gzip.compress(reply.body())) for reply in replies if reply.status == 200)
    print(f"{game}: {weight:,} bytes in {len(replies)} replies")
    assert 10_000 < weight < MAX_PAGE_BYTES
