from dataclasses import replace

import pytest
from channels.db import database_sync_to_async as sync
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.blocks import block
from accounts.models import Player
from accounts.personal_data import stored_about
from accounts.players import rename
from accounts.removal import ban, delete_user
from games.notices import mail, push, webhook
from games.notices.models import Notice
from games.notices.telling import clear_old, notify, withdraw
from tests.notices.kinds import ASKED, DAILY, NEWS, after
from tests.support.frames import Socket
from tests.support.play import guest, member

PAGE = "/me/notifications/"


def unread(player):
    return [str(notice) for notice in player.notices.unread().order_by("pk")]


def test_only_members_who_want_a_kind_are_told(ana, client):
    ben, banned = member("Ben Stone"), member("Cy Moss")
    guest()
    ban(banned)
    client.force_login(ben.user)
    client.post(f"{PAGE}choices/", {"ticked": [f"{ASKED.key}:site", "webhook:site", "nonsense"]})
    notify(Player.objects.all(), NEWS, "News", "/")
    notify(Player.objects.all(), ASKED, "Asked", "/")
    assert (unread(ana), unread(ben), Notice.objects.count()) == (["News"], ["Asked"], 2)
    assert not ben.notice_choices.filter(kind="webhook").exists()


def test_a_block_stops_notices_both_ways_but_not_those_for_staff(ana):
    ben = member("Ben Stone")
    block(ana, ben)
    notify(ana, NEWS, "{name} waves.", "/", about=ben)
    notify(ben, NEWS, "{name} waves.", "/", about=ana)
    notify(ana, replace(NEWS, is_for_staff=True), "{name} is reported.", "/", about=ben)
    assert (unread(ana), unread(ben)) == (["Ben Stone is reported."], [])


def test_a_notice_is_told_once_or_once_a_day_and_only_while_it_is_true(ana, clock):
    for _ in range(2):
        notify(ana, NEWS, "Once", "/", key="a")
        notify([ana.pk], DAILY, "Daily", "/")
    notify(ana, NEWS, "For an hour", "/", until=after(hours=1))
    with transaction.atomic():
        notify(ana, NEWS, "Rolled back", "/")
        transaction.set_rollback(True)
    assert unread(ana) == ["Once", "Daily", "For an hour"]
    withdraw(NEWS, "a")
    clock.move_to(after(days=1))
    notify(ana, NEWS, "Once", "/", key="a")
    notify(ana, DAILY, "Daily", "/")
    assert unread(ana) == ["Daily", "Daily"]
    clock.move_to(after(days=59, hours=1))
    clear_old()
    assert Notice.objects.count() == 1


def test_the_header_counts_notices_until_the_list_has_shown_them(ana, client):
    ben = member("Ben Stone")
    notify(ana, NEWS, "<b>{name}</b> waves.", "/wave/", about=ben)
    notify(ben, NEWS, "Private", "/")
    rename(ben, "Ben Marlow")
    assert client.get(PAGE).status_code == 302
    client.force_login(ana.user)
    assert '"unread">1<' in client.get("/rules/").text
    page = client.get(PAGE).text
    assert "New</span> &lt;b&gt;Ben Marlow&lt;/b&gt; waves." in page
    assert "Private" not in page
    assert '"unread"><' in page

    with CaptureQueriesContext(connection) as few:
        assert "New</span>" not in client.get(PAGE).text
    for _ in range(10):
        notify(ana, NEWS, "{name}", "/", about=ben)
    count = len(few)
    with CaptureQueriesContext(connection) as many:
        client.get(PAGE)
    assert len(many) == count


def test_notices_are_in_the_download_and_go_with_either_account(ana):
    ben = member("Ben Stone")
    notify(ana, NEWS, "{name} waves.", "/", about=ben)
    notify(ben, NEWS, "Hello", "/")
    assert [row["text"] for row in stored_about(ben)["notices.Notice.player"]] == ["Hello"]
    delete_user(ben.user)
    assert not Notice.objects.exists()


@pytest.mark.parametrize("channel", [mail, push, webhook])
def test_an_idle_channel_makes_one_query(ana, channel, django_assert_num_queries):
    notify(ana, DAILY, "Only on the site, since she has no device", "/")
    with django_assert_num_queries(1):
        channel.send_due()


@pytest.mark.django_db(transaction=True)
async def test_a_members_page_counts_live():
    ana = await sync(member)("Ana Lopez")
    async with Socket(None, ana, path="/ws/member/") as page:
        assert (await page.next("view"))["unread"] == 0
        await sync(notify)(ana, NEWS, "News", "/")
        assert (await page.next("view"))["unread"] == 1
