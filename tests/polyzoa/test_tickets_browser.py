import re

from playwright.sync_api import expect

from tests.polyzoa.pages import assert_in_view, caught_up
from tests.polyzoa.tables import table_of
from tests.support.browser import assert_accessible, enter
from tests.support.play import fresh, member, private_room, seen_by


def deal(room, page):
    """Tap Deal or Next card, and wait for what follows."""
    phase = fresh(room).phase
    page.locator("#ready").click()
    expect(page.locator(f"#room:is([data-stage=ended], :not([data-phase='{phase}']))")).to_be_attached()
    caught_up(room, page)


def test_a_whole_table_on_a_phone_with_a_new_stake_a_cancel_a_ride_and_a_cash_out(site, browse):
    me = member()
    room = private_room(me, game="tickets", clock_seconds=120)
    page = browse(width=375, height=667, user=me.user, color_scheme="dark", reduced_motion="reduce")
    enter(page, room.get_absolute_url())
    assert_in_view(page, "#clock", "#felt", "#board")

    question = seen_by(room).table.board[0]
    page.get_by_role("radio", name="500").check()
    ticket = page.locator(".question").first.get_by_role("button").first
    expect(ticket).to_contain_text(
        f"Risk 500 to win {5 * (question.yes or question.no):,}", use_inner_text=True
    )
    ticket.click()
    expect(ticket).to_have_attribute("aria-pressed", "true")
    page.get_by_role("radio", name="100").check()
    expect(ticket).to_have_accessible_name(re.compile("Change to 100$"))
    assert_accessible(page)
    ticket.click()
    expect(ticket).to_contain_text("Risk 100", use_inner_text=True)
    assert [held.stake for held in seen_by(room, me).table.my_tickets] == [100]
    ticket.click()
    expect(ticket).to_have_attribute("aria-pressed", "false")
    assert seen_by(room, me).table.my_tickets == ()

    while len(seen_by(room, me).table.my_riding) < 2:
        for number in (2, 3) if fresh(room).stage == "open" else ():
            ticket = page.locator(".question").nth(number).get_by_role("button").first
            ticket.click()
            expect(ticket).to_have_attribute("aria-pressed", "true")
        deal(room, page)
    assert_accessible(page)
    deal(room, page)
    assert_in_view(page, "#clock", "#felt", "#board", "#my-rides")
    before = seen_by(room, me).table
    sold = before.my_riding[0]
    page.get_by_role("button", name=f"Cash out {sold.cash_out:,}").first.click()
    expect(page.locator("#my-rides")).to_contain_text(f"Cashed out {sold.cash_out:,}")
    stack = before.stacks[0] + sold.cash_out - sold.ticket.stake
    expect(page.locator("#players .me")).to_contain_text(f"{stack:,}")

    while fresh(room).stage != "ended":
        deal(room, page)
    expect(page.locator(".places .me")).to_contain_text(f"{table_of(room).history[-1][0]:,}")
    expect(page.locator("#skill")).to_contain_text("Luck")
    expect(page.locator("#comparison")).to_contain_text("matches the commitment and fingerprint")
    assert_accessible(page)
    page.get_by_role("link", name="Review my tickets").click()
    expect(page.get_by_role("heading", name="Every ticket, graded")).to_be_visible()
    expect(page.locator("main")).to_contain_text(f"You took {sold.cash_out:,} for a ticket worth")
    expect(page.locator("main")).to_contain_text("The line paid as if")


def test_a_first_game_holds_the_clock_and_its_hints_leave_room_for_the_board(site, browse):
    page = browse(width=375, height=667)
    page.goto("/")
    page.get_by_role("button", name="Practise Polyzoa Tickets").click()
    expect(page.locator(".hint")).to_contain_text("Tap a ticket")
    expect(page.get_by_role("timer")).to_have_count(0)
    assert_in_view(page, ".hint", "#felt", "#board")
    assert_accessible(page)
    # A double tap on Deal, whose second half lands only after the card has turned.
    taps = page.evaluate_handle("[1, 2].map(detail => new MouseEvent('click', {bubbles: true, detail}))")
    for _ in range(2):
        page.locator("#ready").evaluate("(button, taps) => button.dispatchEvent(taps.shift())", taps)
        expect(page.locator(".hint")).to_contain_text("Sage counts the deck")
    page.get_by_role("button", name="Hide hints").click()
    expect(page.get_by_role("timer")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Card 1 of 19")


def test_deal_says_who_is_awaited_and_a_tap_on_the_other_side_swaps(site, browse):
    me = member()
    room = private_room(me, member("Slowcoach"), game="tickets", clock_seconds=120)
    page = browse(user=me.user)
    enter(page, room.get_absolute_url())
    number = next(n for n, question in enumerate(seen_by(room).table.board) if question.yes and question.no)
    for side in ("YES", "NO"):
        ticket = page.locator(".question").nth(number).get_by_role("button", name=side)
        ticket.press("Enter")
        expect(ticket).to_have_attribute("aria-pressed", "true")
        expect(ticket).to_be_focused()
    assert [ticket.side for ticket in seen_by(room, me).table.my_tickets] == ["no"]
    page.keyboard.press("3")
    expect(page.get_by_role("radio", name="500")).to_be_checked()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".question").nth(number).get_by_role("button", name="YES")).to_be_focused()
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#ready")).to_have_text("Waiting for Slowcoach")
    assert_accessible(page)
