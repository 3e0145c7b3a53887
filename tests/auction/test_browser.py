from playwright.sync_api import expect

from games.auction.models import Lot
from games.rooms.models import Room
from games.rules.money import dollars
from tests.support.browser import assert_accessible, connected, enter
from tests.support.play import make_due, member, private_room, seen_by


def place(page, text):
    page.get_by_label("Your bid, in dollars").fill(text)
    page.keyboard.press("Enter")


def bid_and_see_it_taken(page, amount):
    place(page, str(amount))
    expect(page.locator("#bid-status")).to_contain_text(f"Your bid of ${amount} is in")


def test_two_people_play_a_full_lot_and_an_early_win(site, browse):
    host, friend = browse(), browse(width=375, height=667)
    host.goto("/")
    assert_accessible(host)
    host.get_by_role("link", name="With friends : The Auction").click()
    host.get_by_label("Timed").check()
    host.get_by_label("Seconds on the clock").fill("120")
    host.get_by_role("button", name="Make the room").click()
    connected(host)
    assert_accessible(host)
    enter(friend, host.get_by_label("Invite link").input_value())
    friend.get_by_label("Your nickname").fill("Río & Co")
    friend.get_by_role("button", name="Take a seat").click()
    expect(host.locator("#waiting")).to_contain_text("Río & Co")
    host.get_by_role("button", name="Start the game").click()
    connected(host)
    room = Room.objects.get()

    # One types while the other bids, and then while a whole new street is pushed.
    field = friend.get_by_label("Your bid, in dollars")
    bid_and_see_it_taken(friend, 10)
    field.fill("1")
    bid_and_see_it_taken(host, 11)
    assert friend.locator("#bid-form").bounding_box()["y"] + 140 < 667
    assert_accessible(friend)
    make_due(room)
    expect(friend.get_by_role("heading", level=1)).to_contain_text("The Flip")
    expect(field).to_be_focused()
    friend.keyboard.type("2.50")
    friend.keyboard.press("Enter")
    expect(friend.locator("#bid-status")).to_contain_text("Your bid of $12.50 is in")
    expect(host.locator(".players")).to_contain_text("$10")

    place(friend, "1.250")
    expect(friend.locator("#bid-error")).to_contain_text("more than one way")
    friend.reload()
    expect(friend.locator("#bid-status")).to_contain_text("Your bid of $12.50 is in")
    connected(friend)
    bid_and_see_it_taken(host, 12)
    make_due(room)
    for page, amount in ((host, 20), (friend, 21)):
        expect(page.get_by_role("heading", level=1)).to_contain_text("The River")
        bid_and_see_it_taken(page, amount)
    make_due(room)
    expect(host.locator(".verdict")).to_contain_text("Río & Co wins at $21")
    lot = Lot.objects.get()
    expect(friend.locator(".verdict")).to_contain_text(dollars(lot.true_value - 2100, signed=True))
    expect(friend.locator("#true-value")).to_have_text(dollars(lot.true_value))
    assert_accessible(host)

    make_due(room)
    expect(host.get_by_role("heading", level=1)).to_contain_text("The Peek")
    place(host, "$1,000,000")
    expect(host.locator("#bid-error")).to_contain_text("more than this lot can be worth")
    host.get_by_role("button", name="Bid it anyway").click()
    expect(host.locator("#bid-status")).to_contain_text("Your bid of $1,000,000 is in")
    bid_and_see_it_taken(host, 5)
    bid_and_see_it_taken(host, "1,000,000")
    make_due(room)
    expect(friend.locator(".verdict")).to_contain_text("First place win")
    expect(friend.locator(".verdict")).to_contain_text("Winner's curse")


def test_a_visitor_is_one_click_from_a_first_game_with_hints(site, browse):
    page = browse(width=375)
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    connected(page)
    expect(page.locator(".hint")).to_contain_text("seven cards")
    expect(page.get_by_role("timer")).to_have_count(0)
    page.get_by_role("button", name="Hide hints").click()
    expect(page.get_by_role("timer")).to_be_visible()

    page.get_by_label("Your bid, in dollars").fill("99999")
    page.get_by_role("button", name="Bid and lock in").click()
    page.get_by_role("button", name="Bid it anyway").click()
    expect(page.locator(".verdict")).to_contain_text("You win at $99,999")
    page.get_by_role("button", name="Next lot").click()
    expect(page.locator(".room-title")).to_contain_text("Lot 2")

    page.locator(".lot-card.up").click()
    expect(page.locator("#toast")).to_have_text(page.locator(".card-market").text_content())
    place(page, "99999")
    page.get_by_role("button", name="Bid it anyway").press("Enter")
    page.get_by_role("button", name="Lock in", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Next lot")).to_be_focused()


def test_a_second_tab_and_a_killed_server_both_keep_the_bid(site, browse):
    player = member()
    room = private_room(player, member(), clock_seconds=120)
    page = browse(user=player.user, allow="WebSocket connection")
    enter(page, room.get_absolute_url())
    other_tab = page.context.new_page()
    enter(other_tab, room.get_absolute_url())
    bid_and_see_it_taken(page, 42)
    expect(other_tab.locator("#bid-status")).to_contain_text("Your bid of $42 is in")

    site.kill()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    place(page, "43")
    expect(page.locator("#bid-error")).to_contain_text("offline")
    site.start()
    connected(page)
    expect(page.locator("#bid-status")).to_contain_text("Your bid of $42 is in")
    assert seen_by(room, player).table.my_bid == 4200


def test_someone_practising_is_called_to_their_public_table(site, browse):
    first, second = browse(user=member("Early Bird").user), browse(user=member().user)
    first.goto("/")
    second.goto("/")
    first.get_by_role("button", name="Quick join The Auction").click()
    first.get_by_role("button", name="Practise while you wait").click()
    expect(first.locator("#bid-form")).to_be_visible()

    expect(second.locator("li.listing")).to_contain_text("Early Bird")
    second.get_by_role("button", name="Join", exact=True).click()
    first.get_by_role("link", name="Take your seat").click()
    expect(first.locator(".room-title")).to_contain_text("Public")
    assert len(Room.objects.get(kind="public").seated()) == 2
