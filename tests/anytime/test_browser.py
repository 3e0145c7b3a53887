"""Real pages on a real server. Only one member has a page open at any time."""

from playwright.sync_api import expect

from games.anytime.models import Hand
from games.archive.models import FinishedGame
from tests.support.browser import assert_accessible, connected
from tests.support.play import member


def bid(page, dollars):
    connected(page)
    page.fill("#bid", str(dollars))
    page.get_by_role("button", name="Bid and lock in").click()


def go_on(page, button):
    with page.expect_navigation():
        page.click(button)


def test_a_challenge_between_two_who_are_never_online_together_across_a_restart(site, browse):
    ana, ben = member("Ana"), member("Ben")
    with browse(375, user=ana.user) as page:
        page.goto("/anytime/")
        page.get_by_role("button", name="Challenge by link").click()
        link = page.input_value("#invite-url")

    with browse(375, user=ben.user) as page:
        page.goto(link)
        assert_accessible(page)
        page.get_by_role("button", name="Accept and play").click()
        for _ in range(5):
            expect(page.locator("#clock")).to_have_text("3 d 23 h left")
            bid(page, 50)
            go_on(page, "#go-on")
        expect(page.get_by_text("You have made every move.")).to_be_visible()

    site.kill()
    site.start()

    with browse(user=ana.user) as page:
        page.goto("/anytime/")
        assert_accessible(page)
        page.get_by_role("link", name="Play on").click()
        for _ in range(5):
            bid(page, 50)
            expect(page.locator("#side")).to_contain_text("Peek")
            bid(page, 90)
            go_on(page, "#go-on")

    with browse(375, user=ben.user) as page:
        page.goto("/anytime/next/")
        for _ in range(5):
            expect(page.locator("#side")).to_contain_text("$50")
            bid(page, 10)
            go_on(page, "#next-lot")
        expect(page.locator("#standing")).to_contain_text("You lost")

    with browse(user=ana.user) as page:
        page.goto("/anytime/next/")
        for _ in range(5):
            expect(page.locator("#room")).to_have_attribute("style", "--elapsed: 0ms;")
            go_on(page, "#next-lot")
        total = sum(game.record["result"]["profit"] for game in FinishedGame.objects.all())
        expect(page.locator("#standing")).to_contain_text(f"You won, +${total // 100:,}")
    assert not Hand.objects.filter(seen_at=None).exists()
