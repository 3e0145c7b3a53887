from playwright.sync_api import expect

from games.rivals import online
from games.rooms import lifecycle
from games.rooms.models import Room
from tests.rivals.test_rivals import go_offline
from tests.support.browser import assert_accessible, connected, enter
from tests.support.eventually import eventually
from tests.support.play import bid, fresh, make_due, member, run_out, send


def test_a_waiting_member_shows_on_every_page_until_they_leave(site, browse):
    ana, ben = member("Ana"), member("Ben")
    phone, desk = browse(375, user=ana.user), browse(user=ben.user)
    phone.goto("/leaderboards/")
    enter(desk, lifecycle.quick_join("tickets", ben).get_absolute_url())
    expect(phone.locator(".call")).to_contain_text("Ben is waiting to play")
    assert_accessible(phone)
    phone.get_by_role("button", name="Not now").click()
    expect(phone.locator(".call")).to_have_count(0)
    room = lifecycle.quick_join("auction", ben)
    phone.get_by_role("button", name="Join").click()
    connected(phone)
    assert [seat.player for seat in room.seated()] == [ben, ana]


def test_a_live_challenge_from_a_search_to_reactions_and_a_rematch(site, browse):
    ana, ben = member("Ana"), member("Ben")
    go_offline(ben)
    desk, phone = (
        browse(width, user=who.user, reduced_motion="reduce") for width, who in ((1280, ana), (375, ben))
    )
    phone.goto("/rules/")
    eventually(online.members().filter(online.is_online(), pk=ben.pk).exists)
    desk.goto("/players/")
    desk.get_by_label("Name").fill("be")
    desk.keyboard.press("Enter")
    expect(desk).to_have_url(f"{site.url}/players/?q=be")
    assert_accessible(desk)
    desk.get_by_role("link", name="Ben").click()
    desk.get_by_role("button", name="Play live now").click()
    expect(phone.locator(".call")).to_contain_text("Ana challenges you")
    expect(phone.locator(".bell .unread")).to_have_text("1")
    phone.goto("/me/notifications/")
    phone.get_by_role("link", name="Ana challenges you").click()
    expect(phone.locator("#waiting")).to_contain_text("Starting in a moment")
    room = Room.objects.get()
    make_due(room)
    expect(phone.locator("#bid-form")).to_be_visible()
    expect(phone.locator(".reactions")).to_have_count(0)
    bid(room, ana, 250_00)
    make_due(room)

    expect(phone.locator(".race")).to_contain_text("Price to beat $250")
    phone.get_by_role("button", name="Well played").click()
    expect(desk.locator(".reactions li")).to_have_text("Ben Well played")
    expect(phone.get_by_role("button", name="Ouch")).to_have_count(0)
    desk.reload()
    expect(desk.locator(".reactions li")).to_have_text("Ben Well played")
    assert_accessible(desk)
    for press, shown in ("Mute", 0), ("Unmute", 1), ("Mute", 0):
        desk.get_by_role("button", name=f"{press} reactions", exact=True).click()
        expect(desk.locator(".reactions li")).to_have_count(shown)

    lifecycle.close(room.code)
    desk.get_by_role("button", name="Rematch").click()
    expect(phone.locator("#rematch-offer")).to_be_visible()
    phone.get_by_role("button", name="Join the rematch").click()
    expect(desk.locator("#waiting")).to_contain_text("Starting in a moment")


def test_the_fifth_lot_of_practice_races_to_its_price_and_ends_on_a_summary(site, browse):
    me = member()
    room = lifecycle.practise("auction", me)
    send(room, me, type="dismiss_hints")
    while room.finished_games.count() < 4 or fresh(room).stage != "open":
        if fresh(room).stage == "open":
            bid(room, me, 9_000_00)
        run_out(room)
    phone = browse(375, user=me.user)
    enter(phone, room.get_absolute_url())
    bid(room, me, 9_000_00)
    make_due(room)
    expect(phone.locator(".race.short")).to_contain_text("Price to beat $9,000")
    expect(phone.locator(".five-lots")).to_contain_text("5 of 5")
    expect(phone.get_by_text("Clock held")).to_be_visible()
    assert_accessible(phone)
    phone.get_by_role("link", name="Review lot").click()
    expect(phone.locator(".report")).to_be_visible()
