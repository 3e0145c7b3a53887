from playwright.sync_api import expect

from games.auction.models import CuratedLot, Lot
from games.markets.models import Market
from games.rules.money import dollars
from tests.staff.scenes import logged, void_table
from tests.support.browser import assert_accessible
from tests.support.play import guest, make_due, member, private_room


def test_staff_curate_a_lot_that_is_then_played_and_close_an_incident(site, browse, clerk):
    incident = void_table(guest("Peeker"))
    page = browse(user=clerk.user)
    page.goto("/admin/")
    assert_accessible(page)
    page.get_by_role("link", name="Curate a lot").click()

    markets = list(Market.objects.playable().filter(category="Tech")[:7])
    for market in markets:
        page.get_by_label("Search markets").fill(market.question)
        expect(page.locator("#markets li")).to_have_count(1)
        page.locator("#markets").get_by_role("button", name=market.question).click()
    worth = sum(abs(market.move) * 100 for market in markets)
    expect(page.locator("#true-value")).to_have_text(dollars(worth))
    # The first position moves to its losing side, with one contract.
    page.get_by_label("Side of position 1").select_option("NO" if markets[0].move > 0 else "YES")
    page.get_by_label("Size of position 1").fill("1")
    worth -= abs(markets[0].move) * 101
    expect(page.locator("#true-value")).to_have_text(dollars(worth))

    page.get_by_label("Range from").fill("1")
    page.get_by_label("Range to").fill("2")
    expect(page.locator("#fit")).to_contain_text("Outside the range")
    page.get_by_role("button", name="Save the lot").click()
    expect(page.get_by_role("alert")).to_contain_text(f"must contain the true value, {dollars(worth)}")
    page.get_by_label("Range to").fill("700")
    expect(page.locator("#fit")).to_contain_text("Inside the range")
    assert_accessible(page)
    page.get_by_role("button", name="Save the lot").click()
    expect(page.locator(".messagelist")).to_contain_text("is saved")

    ann = member()
    room = private_room(ann, guest(), options={"curated": True}, clock_seconds=120)
    page.get_by_role("link", name=str(CuratedLot.objects.get())).click()
    expect(page.get_by_role("heading", name="This lot is being played")).to_be_visible()
    player = browse(width=375, user=ann.user)
    player.goto(room.get_absolute_url())
    expect(player.locator("#room")).to_have_attribute("data-connection", "live")
    player.get_by_label("Your bid, in dollars").fill("5")
    player.keyboard.press("Enter")
    expect(player.locator("#bid-status")).to_contain_text("Your bid of $5 is in")
    make_due(room)
    for text in dollars(worth), *(market.question for market in markets):
        expect(player.locator("#live")).to_contain_text(text)
    assert Lot.objects.get(number=1).profit == worth - 5_00

    page.goto("/admin/")
    page.get_by_role("link", name=str(incident)).click()
    expect(page.get_by_text("The record verifies")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Leak").check()
    page.get_by_label("Note").fill("Right on every card.")
    page.get_by_role("button", name="Close the incident").click()
    expect(page.locator("#result_list")).to_contain_text("Closed as leak")
    assert logged() == ["Curated.", "Closed as leak: Right on every card."]

    # Any breach of the Content-Security-Policy is a console error, which fails the test.
    for link in page.locator("#nav-sidebar a").evaluate_all("links => links.map(link => link.href)"):
        assert page.goto(link).ok
    page.goto("/admin/staff/telemetry/")
    assert_accessible(page)
