from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.template import RequestContext, Template
from django.utils import timezone
from django.utils.html import strip_tags
from playwright.sync_api import expect

from tests.arena.competitions import announce
from tests.support.play import member

NOON = datetime(2030, 1, 5, 12, tzinfo=UTC)


@pytest.fixture
def address(db):
    with time_machine.travel(NOON):
        yield announce(starts_at=NOON + timedelta(hours=3)).get_absolute_url()


@pytest.mark.parametrize(
    ("cookie", "shown"),
    [
        ("America/Los_Angeles", "Sat 5 Jan, 07:00 PST"),
        ("Asia/Calcutta", "Sat 5 Jan, 20:30 IST"),
        ("Asia/Dubai", "Sat 5 Jan, 19:00 UTC+04"),
        ("../../etc/passwd", "Sat 5 Jan, 15:00 UTC"),
        ("America", "Sat 5 Jan, 15:00 UTC"),
    ],
)
def test_a_visitor_reads_times_in_their_browsers_zone(client, address, cookie, shown):
    client.cookies["time_zone"] = cookie
    assert shown in client.get(address).text
    assert timezone.get_current_timezone_name() == "UTC"


def test_a_players_zone_follows_their_browser_unless_they_choose_one(client, address):
    ana = member()
    client.force_login(ana.user)
    client.cookies["time_zone"] = "Europe/Paris"
    assert "16:00 CET" in client.get(address).text
    ana.refresh_from_db()
    assert ana.zone == ZoneInfo("Europe/Paris")

    assert "errorlist" in client.post("/me/time-zone/", {"time_zone": "Mars/Olympus"}).text
    client.post("/me/time-zone/", {"time_zone": "Asia/Tokyo"})
    assert "Sun 6 Jan, 00:00 JST" in client.get(address).text

    client.post("/me/time-zone/", {"time_zone": ""})
    assert "16:00 CET" in client.get(address).text
    ana.user.delete()
    ana.refresh_from_db()
    assert ana.time_zone == ""


@time_machine.travel(NOON)
@pytest.mark.parametrize(
    ("reader", "shown"),
    [
        (None, "Tue 1 Jul 2031, 23:59 EDT"),
        ("America/Toronto", "Tue 1 Jul 2031, 23:59 EDT"),
        ("America/Los_Angeles", "Tue 1 Jul 2031, 20:59 PDT (23:59 EDT course time)"),
        ("Europe/Paris", "Wed 2 Jul 2031, 05:59 CEST (Tue 23:59 EDT course time)"),
    ],
)
def test_a_deadline_also_shows_the_courses_own_clock(rf, db, reader, shown):
    request, zone = rf.get("/"), ZoneInfo("America/New_York")
    request.reader_zone = reader and ZoneInfo(reader)
    context = RequestContext(request, {"at": datetime(2031, 7, 1, 23, 59, tzinfo=zone), "zone": zone})
    assert strip_tags(Template("{% moment at zone %}").render(context)) == shown


def test_the_admins_lists_name_the_readers_zone(address, admin_client):
    admin_client.cookies["time_zone"] = "Asia/Tokyo"
    assert "6 Jan 2030, 00:00 JST" in admin_client.get("/admin/arena/competition/").text


def test_the_browsers_zone_is_used_from_the_first_page(site, browse):
    start = (timezone.now() + timedelta(days=2)).replace(hour=3, minute=0)
    page = browse(375, timezone_id="Asia/Tokyo")
    page.goto(announce(starts_at=start).get_absolute_url())
    expect(page.locator("time").first).to_contain_text("12:00 GMT+9")
    page.reload()
    expect(page.locator("time").first).to_contain_text("12:00 JST")
