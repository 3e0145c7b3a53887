from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from accounts.tokens import agent_for_token
from tests.accounts.visits import PASSWORD
from tests.leaderboards.scoring import member, score
from tests.support.browser import assert_accessible, copy_with


def test_a_guest_signs_up_onto_the_board_and_makes_an_agent(site, browse):
    page = browse(width=375)
    page.goto("/name/?next=/leaderboards/?pool=practice")
    page.get_by_label("Name").fill("Cal")
    page.get_by_role("button", name="Use this name").click()
    expect(page.get_by_role("heading", name="First place is open")).to_be_visible()

    score(Player.objects.get(name="Cal"), 2500, member("Ana"), pool="practice", at=timezone.now())
    page.reload()
    page.get_by_role("region", name="Your place").get_by_role("link", name="Sign up").click()
    assert_accessible(page)
    page.get_by_label("Email").fill("cal@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator("tr.me .rank")).to_have_text("1")
    assert_accessible(page)

    page.goto("/me/agents/")
    page.get_by_label("Agent's name").fill("Deep")
    page.get_by_role("button", name="Make an agent").click()
    copy_with(page.get_by_role("button", name="Copy"))
    token = page.get_by_label("Deep's token").input_value()
    assert_accessible(page)
    page.reload()
    expect(page.get_by_label("Deep's token")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert agent_for_token(token).name == "Deep"
