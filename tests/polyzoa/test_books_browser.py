import json
import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.rooms import lifecycle
from games.rooms.models import Room
from tests.polyzoa.pages import assert_in_view, move_on
from tests.polyzoa.tables import deck_of, table_of
from tests.support.browser import assert_accessible, connected, enter
from tests.support.play import fresh, guest, member, private_room, seen_by


def fill_in(page, price, quantity):
    page.get_by_label("Price", exact=True).fill(price)
    page.get_by_label("Contracts").fill(quantity)


def test_two_people_cross_inside_the_spread_and_finish_the_table(site, browse):
    ada, kit = member("Ada"), member("Kit")
    room = private_room(ada, game="books", start=False, clock_seconds=120)
    desk = browse(user=ada.user, reduced_motion="reduce")
    phone = browse(width=375, height=667, user=kit.user, color_scheme="dark")
    enter(desk, room.get_absolute_url())
    invite, warm_up = desk.get_by_label("Invite link"), desk.get_by_role("button", name="Warm up alone")
    assert invite.bounding_box()["y"] < warm_up.bounding_box()["y"]
    assert_accessible(desk)
    enter(phone, invite.input_value())
    phone.get_by_role("button", name="Take a seat").click()
    for page in (desk, phone):
        expect(page.locator("#proof")).to_contain_text("Your shuffle is in")
    desk.get_by_role("button", name="Start the game").click()
    expect(desk.locator("#listing")).to_be_visible()
    connected(desk)

    # Three taps at the house's price.
    phone.locator("#book-ox").get_by_text("Ox").click()
    phone.get_by_role("radio", name="NO").check()
    expect(phone.locator("#order-form")).to_contain_text("The house will fill it")
    expect(phone.locator(".order-sums dd")).to_have_text(["810", "190", "20"])
    assert_accessible(phone)
    phone.get_by_role("button", name="Place order").click()
    expect(phone.locator("#orders")).to_contain_text("10 Ox NO at 81")
    phone.get_by_role("button", name="Cancel").click()
    expect(phone.locator("#orders")).to_contain_text("None yet")

    phone.get_by_role("button", name="Blue NO 81").click()
    fill_in(phone, "79", "30")
    desk.get_by_role("button", name="Blue YES 24").click()
    fill_in(desk, "22", "30")
    expect(desk.locator("#order-words")).to_contain_text("needs another player to buy NO at 78 or more")
    desk.keyboard.press("Enter")
    expect(desk.locator("#orders")).to_contain_text("30 Blue YES at 22")
    assert_accessible(desk)
    phone.keyboard.press("Enter")
    expect(phone.locator("#dock")).to_contain_text("7,630 free · 2,370 at risk")

    move_on(room)
    expect(desk.locator(".fills")).to_contain_text("30 of 30 filled at 21 · 30 released")
    expect(phone.locator(".trades")).to_contain_text("30 traded between players")
    gain = 30 * (79 if deck_of(room)[0].startswith("blue") else -21)
    expect(phone.locator("#players b")).to_have_text([f"{10_000 + gain:,}", f"{10_000 - gain:,}"])
    expect(desk.locator("#announcer")).to_contain_text(f"You {'won' if gain > 0 else 'lost'} {abs(gain):,}")
    phone.get_by_role("button", name="Why?").click()
    expect(phone.locator("#ladder")).to_contain_text("Why Blue cleared at 21")
    assert_accessible(phone)
    phone.get_by_role("button", name="Close the chart").click()

    while move_on(room).stage != "ended":
        pass
    winner, loser = (desk, phone) if gain > 0 else (phone, desk)
    expect(winner.locator(".headline")).to_contain_text("You win!")
    expect(loser.locator(".headline")).to_contain_text("You came 2nd of 2")
    for page in (desk, phone):
        expect(page.locator("#comparison")).to_contain_text(
            "matches the commitment, fingerprint, and entropy"
        )
        assert_accessible(page)
    desk.get_by_role("button", name="Rematch").click()
    expect(phone.locator("#ended")).to_contain_text("opened a rematch")
    phone.get_by_role("button", name="Join the rematch").click()
    expect(desk.locator(".waiting-seats")).to_contain_text("Kit")


def test_a_full_table_fits_a_phone_and_bad_orders_leave_the_standing_one_alone(site, browse):
    me = member("Wolfgang Wellingborough")
    room = private_room(me, *(guest() for _ in range(7)), game="books", pace="when_ready", clock_seconds=120)
    page = browse(width=375, height=667, user=me.user)
    enter(page, room.get_absolute_url())
    assert_in_view(page, "#clock", "#players", "#felt", "#listing")
    page.get_by_text("Exact cards").click()
    page.get_by_role("button", name="Red ox YES 8").click()
    page.get_by_role("button", name="Place order").click()
    page.get_by_role("button", name="Amend", exact=True).click()
    standing = seen_by(room, me).table.my_orders
    for price, quantity, words in (
        ("0", "5", "from 1 to 99"),
        ("100", "5", "from 1 to 99"),
        ("2.5", "5", "from 1 to 99"),
        ("8", "0", "1 or more"),
        ("8", "1,5", "whole number of contracts"),
        ("8", "1" + "0" * 30, "enough for 1,250 at 8"),
    ):
        fill_in(page, price, quantity)
        page.get_by_role("button", name="Amend order").click()
        expect(page.locator("#order-words")).to_contain_text(words)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Red ox NO").click()
    page.get_by_role("button", name="Place order").click()
    expect(page.locator("#order-words")).to_contain_text("your own YES order at 8")
    assert seen_by(room, me).table.my_orders == standing

    # The countdown ends, and the window hasn't locked yet.
    page.get_by_role("radio", name="YES").check()
    fill_in(page, " ８ ", "1,000")
    Room.objects.update(closes_at=timezone.now() - timedelta(seconds=1), version=fresh(room).version + 1)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("timer")).to_have_text("locking…")
    page.keyboard.press("Enter")
    expect(page.locator("#orders")).to_contain_text("1,000 Red ox YES at 8")
    page.get_by_role("button", name="Lock in").click()
    expect(page.locator("#ready")).to_have_text("Waiting for 7 more")


def test_a_browser_that_saw_another_fingerprint_says_so(site, browse):
    me = member()
    room = private_room(me, game="books", clock_seconds=120)
    key, page = f"proof:{table_of(room).pk}", browse(user=me.user)
    enter(page, room.get_absolute_url())
    seen = json.loads(page.evaluate("key => localStorage[key]", key))
    assert seen == {
        "commitment": table_of(room).commitment,
        "fingerprint": table_of(room).fingerprint,
        "seat": 0,
    }
    page.evaluate(
        "([key, seen]) => localStorage[key] = JSON.stringify(seen)", [key, seen | {"fingerprint": "0"}]
    )
    enter(page, room.get_absolute_url())
    lifecycle.close(room.code)
    expect(page.locator("#comparison")).to_contain_text("does not match the fingerprint")
    expect(page.locator(".places")).to_contain_text("Unofficial stacks")
    assert_accessible(page)
    for game in ("books", "tickets"):
        page.goto(f"/rules/{game}/")
        assert_accessible(page)


def test_the_ticket_previews_what_the_order_will_do_and_a_switch_moves_it(site, browse):
    me = member()
    room = private_room(me, game="books", clock_seconds=120)
    page = browse(width=360, user=me.user, reduced_motion="reduce")
    enter(page, room.get_absolute_url())
    sums = page.locator(".order-sums dd")
    page.get_by_role("button", name="Blue YES 24").click()
    expect(page.locator("#order-form [data-countdown]")).to_have_text(re.compile(r"^\d+ s$"))
    fill_in(page, "36", "1000")
    expect(page.locator("#order-words")).to_contain_text("10,000 tokens free, enough for 277 at 36")
    expect(sums).to_have_text(["–", "–", "–"])
    fill_in(page, "36", "25")
    expect(sums).to_have_text(["725", "1,775", "32"])
    fill_in(page, "36", "10")
    expect(sums).to_have_text(["240", "760", "32"])
    page.get_by_role("button", name="Place order").click()

    page.get_by_role("button", name="Amend", exact=True).click()
    page.get_by_role("radio", name="NO").check()
    page.get_by_role("button", name="Switch my YES order to NO").click()
    expect(page.locator("#orders li b")).to_have_text(["10 Blue NO at 81"])
    assert [(each.side, each.price) for each in seen_by(room, me).table.my_orders] == [("no", 81)]


def test_the_ticket_says_when_another_tab_has_spent_the_tokens_and_my_fills_can_be_reopened(site, browse):
    me = member()
    room = private_room(me, game="books", clock_seconds=120)
    page = browse(width=375, user=me.user)
    enter(page, room.get_absolute_url())
    page.locator("#book-blue [name=yes]").click()
    other = page.context.new_page()
    enter(other, room.get_absolute_url())
    other.locator("#book-red [name=yes]").click()
    fill_in(other, "50", "199")
    other.get_by_role("button", name="Place order").click()
    expect(page.locator("#order-words")).to_have_text("You have 50 tokens free, enough for 2 at 24.")
    page.get_by_role("button", name="Place order").click()
    expect(page.locator("#quantity")).to_be_focused()
    for _ in range(4):
        move_on(room, page)
    page.get_by_role("button", name="All my fills").click()
    expect(page.locator("#ladder")).to_contain_text(re.compile(r"Card 1: .*of 199 filled", re.DOTALL))
    assert_accessible(page)


def test_the_page_fills_in_each_book_and_the_deck_and_unmarks_a_cancelled_order(site, browse):
    ada = member("Ada")
    room = private_room(ada, game="books", clock_seconds=120)
    page = browse(user=ada.user)
    enter(page, room.get_absolute_url())
    for _ in range(6):
        move_on(room, page)
    table = seen_by(room, ada).table
    shown = page.locator(".book").evaluate_all("""rows => rows.map(row => [
        row.id, row.querySelector("small")?.textContent ?? null, ...[...row.querySelectorAll("button")].map(
            button => [button.ariaLabel, button.textContent, +button.value, +button.dataset.limit])])""")
    for row, book in zip(shown, table.books, strict=True):
        sides = [("YES", book.yes, book.yes_limit), ("NO", book.no, book.no_limit)] if book.open else []
        buttons = [
            [f"{book.label} {side} {price}", f"{side} {price}", price, most] for side, price, most in sides
        ]
        assert row == [f"book-{book.book}", None if book.exact else f"{book.hits} of {book.left}", *buttons]
    gone = page.locator(".deck .gone .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert sorted(gone) == sorted(table.cards)
    page.locator(".front-books [name=yes]").first.click()
    page.get_by_role("button", name="Place order").click()
    expect(page.locator("[data-held]")).to_have_count(1)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-held]")).to_have_count(0)
