"""What a player sees of being away, and of a rival who has gone."""

from django.utils import timezone
from playwright.sync_api import expect

from games.archive.models import FinishedSeat
from games.groups import membership, rounds
from games.rooms import lifecycle, presence
from games.rooms.models import Pace
from tests.groups.test_groups import group_of
from tests.support.browser import assert_accessible, connected, enter
from tests.support.eventually import eventually
from tests.support.play import make_due, member, private_room, seen_by


def test_a_player_is_told_they_are_away_and_a_rival_who_goes_drops_the_lot(site, browse):
    ana, ben = member("Ana"), member("Ben")
    room = private_room(ana, ben, pace=Pace.WHEN_READY)
    hers, his = browse(width=375, user=ana.user), browse(user=ben.user)
    for page in hers, his:
        enter(page, room.get_absolute_url())
    his.get_by_role("button", name="Pass and lock in").click()
    expect(hers.locator(".players")).to_contain_text("Ready")
    make_due(room)
    expect(hers.locator("#away-notice")).to_contain_text("Tap anywhere or press a key to come back")
    expect(hers.locator("#away-notice")).to_be_visible()
    expect(his.locator(".players")).to_contain_text("Away")
    assert_accessible(hers)
    assert [player.away for player in seen_by(room).players] == [True, False]

    hers.get_by_label("Your bid, in dollars").press("5")
    expect(hers.locator("#away-notice")).to_be_hidden()
    his.get_by_role("button", name="Pass and lock in").click()
    expect(his.locator("#bid-status")).to_contain_text("Waiting for Ana")
    hers.get_by_role("button", name="Bid and lock in").click()
    expect(hers.locator(".verdict")).to_contain_text("You win at $5")

    make_due(room)
    expect(hers.locator("#room-bar")).to_contain_text("Lot 2")
    his.close()
    room.seats.filter(player=ben).update(expected_until=timezone.now())
    expect(hers.locator(".players")).to_contain_text("Away")
    make_due(room)
    expect(hers.locator("#waiting")).to_contain_text("Lot 2 was dropped and scores nothing")
    assert_accessible(hers)
    enter(his.context.new_page(), room.get_absolute_url())
    expect(hers.locator("#room")).to_have_attribute("data-stage", "open")


def test_a_finished_table_follows_its_group_to_the_next(site, browse):
    group, ana = group_of(member(), 1), member()
    membership.join(group, ana)
    page = browse(width=375, user=ana.user)
    enter(page, rounds.start_round(group).rooms().get().get_absolute_url())
    rounds.end_round(group)
    expect(page.locator("#ended")).to_contain_text("That's the round")
    page.wait_for_url(f"**{rounds.start_round(group).rooms().get().get_absolute_url()}")


def test_a_practice_page_holds_a_public_seat_only_until_that_table_deals(site, browse):
    ana = member()
    public = lifecycle.quick_join("auction", ana)
    page = browse(user=ana.user)
    page.goto(lifecycle.practise("auction", ana).get_absolute_url())
    connected(page)
    lifecycle.quick_join("auction", member())
    expect(page.locator("#seat-offer")).to_be_visible()
    make_due(public)
    watcher = browse()
    enter(watcher, public.get_absolute_url())
    public.seats.filter(player=ana).update(expected_until=timezone.now())
    expect(watcher.locator(".players")).to_contain_text("Away")
    expect(page.locator("#seat-offer")).to_be_visible()


def test_a_page_that_closed_in_the_reveal_is_not_dealt_in_and_an_idle_one_counts(site, browse):
    ana, ben, cho = member(), member(), member()
    room = private_room(ana, ben, cho, pace=Pace.WHEN_READY, start=False)
    hers, idle, closing = (browse(user=player.user) for player in (ana, ben, cho))
    for page in hers, idle, closing:
        enter(page, room.get_absolute_url())
    lifecycle.start(room.code, ana)
    hers.get_by_role("button", name="Pass", exact=True).click()
    expect(hers.locator("#bid-status")).to_contain_text("You pass")
    hers.locator("#bid").press_sequentially("250")
    expect(hers.locator("#bid")).to_have_value("250")
    hers.get_by_role("button", name="Bid and lock in").click()
    expect(hers.locator("#lock-in")).to_contain_text("Locked in")
    eventually(lambda: not room.seats.filter(shown_phase=0).exists())
    make_due(room)
    expect(closing.locator(".verdict")).to_be_visible()
    assert list(FinishedSeat.objects.values_list("took_part", flat=True)) == [True] * 3
    closing.close()
    eventually(lambda: len(presence.with_pages(room, timezone.now())) == 2)
    make_due(room)
    expect(hers.locator("#room-bar")).to_contain_text("Lot 2")
    assert [player.id for player in seen_by(room).players] == [ana.pk, ben.pk]
