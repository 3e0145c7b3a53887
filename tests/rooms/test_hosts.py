"""Who may end a private game."""

import pytest
from playwright.sync_api import expect

from games.rooms import lifecycle, seating
from games.rooms.models import Stage
from games.rooms.web.screens import seat_menu_html
from tests.support.browser import enter
from tests.support.play import fresh, guest, member, private_room, refused, seen_by
from tests.support.presence import web  # noqa: F401

# The `web` fixture is imported, and then named as an argument.
# ruff: noqa: F811


def assert_may_not_close(room, player):
    assert "/close/" not in seat_menu_html(seen_by(room, player))
    with refused("not_host"):
        lifecycle.close(room.code, by=player)


@pytest.mark.parametrize("game", ["auction", "books"])
def test_any_player_may_end_a_started_game_while_its_host_is_gone(web, game):
    host, ben = guest(), guest()
    room = private_room(host, ben, game=game, clock_seconds=120)
    web.open(room, host, ben)
    assert_may_not_close(room, ben)
    web.close(room, host)
    web.wait(16)
    assert_may_not_close(room, guest())
    web.open(room, host)
    assert_may_not_close(room, ben)
    web.close(room, host)
    web.wait(16)
    assert "/close/" in seat_menu_html(seen_by(room, ben))
    lifecycle.close(room.code, by=ben)
    assert fresh(room).stage == Stage.ENDED


def test_a_host_who_has_gone_to_send_the_link_keeps_the_room(web):
    host, ben = guest(), guest()
    room = private_room(host, ben, start=False)
    web.open(room, host, ben)
    web.close(room, host)
    web.wait(16)
    assert_may_not_close(room, ben)


def test_a_new_host_can_end_the_game_without_reloading(site, browse):
    host, ben = member(), member()
    room = private_room(host, ben, member())
    page = browse(width=375, user=ben.user)
    enter(page, room.get_absolute_url())
    page.get_by_role("button", name="Room menu").click()
    expect(page.get_by_role("button", name="Leave my seat")).to_be_visible()
    end = page.get_by_role("button", name="End the game")
    expect(end).to_have_count(0)
    seating.leave(room.code, host)
    page.on("dialog", lambda dialog: dialog.accept())
    end.click()
    expect(page.locator("#room")).to_have_attribute("data-stage", "ended")
