"""The production stack runs its periodic jobs, notices a server that is gone, and recovers unaided."""

import psycopg
import pytest
from playwright.sync_api import expect

from config.stack.site import Stack
from tests.deploy import unattended
from tests.support.browser import connected, enter
from tests.support.eventually import eventually

pytestmark = [pytest.mark.postgres, pytest.mark.redis]

HEALTHY = {"database": "ok", "redis": "ok", "clock": "ok"}


@pytest.fixture(scope="module")
def production():
    with Stack(unattended.SETTINGS) as stack:
        stack.named = {"database": stack.postgres(durable=False), "redis": stack.redis()}
        worker = stack.worker()
        stack.beat()
        stack.url = stack.web().url
        unattended.start_with_an_incident_to_mail(stack, worker)
        yield stack


def is_healthy(production, http):
    return http.get(f"{production.url}/healthz").json() == HEALTHY


@pytest.mark.parametrize("name", ["database", "redis"])
def test_health_fails_while_a_server_is_down(production, http, name):
    eventually(lambda: is_healthy(production, http))
    production.named[name].kill()
    response = http.get(f"{production.url}/healthz")
    assert response.status_code == 503
    assert response.json()[name] != "ok"
    production.named[name].start()
    eventually(lambda: is_healthy(production, http))


def test_workers_keep_their_connections(production, http):
    eventually(lambda: is_healthy(production, http))
    reused = """
        SELECT 1 FROM pg_stat_activity
        WHERE application_name = 'burncard worker' AND query_start > backend_start + interval '0.9 s'
    """
    with psycopg.connect(production.env["DATABASE_URL"], autocommit=True) as database:
        eventually(lambda: database.execute(reused).fetchone())


def test_a_finished_lot_is_rated_and_graded(production):
    unattended.check_that_a_lot_is_rated_and_graded(production)


def test_an_incident_is_mailed_when_the_mail_server_is_back(production):
    unattended.check_that_the_incident_is_mailed(production)


def bid(page, dollars):
    page.get_by_label("Your bid, in dollars").fill(str(dollars))
    page.keyboard.press("Enter")


def see_bid(page, dollars):
    expect(page.locator("#bid-status")).to_contain_text(f"Your bid of ${dollars} is in")


def run_the_clock_out(production, page):
    """Celery must take the step. The deadline is brought forward again if an outage puts it back."""
    phase = int(page.locator("#room").get_attribute("data-phase"))
    code = page.url.rstrip("/").rpartition("/")[2]
    where = "WHERE code = %s AND phase = %s"
    hurry = f"UPDATE rooms_room SET due_at = now(), closes_at = now() {where} AND due_at > now()"
    with psycopg.connect(production.env["DATABASE_URL"], autocommit=True) as database:

        def has_moved_on():
            database.execute(hurry, [code, phase])
            return not database.execute(f"SELECT 1 FROM rooms_room {where}", [code, phase]).fetchone()

        eventually(has_moved_on)


def test_open_pages_play_on_through_a_restart_of_each_server(production, browse, http):
    host, friend = pages = [browse(base_url=production.url, allow="WebSocket connection") for _ in range(2)]
    host.goto("/")
    host.get_by_role("link", name="With friends : The Auction").click()
    host.get_by_label("Timed").check()
    host.get_by_label("Seconds on the clock").fill("120")
    host.get_by_role("button", name="Make the room").click()
    enter(friend, host.get_by_label("Invite link").input_value())
    friend.get_by_role("button", name="Take a seat").click()
    host.get_by_role("button", name="Start the game").click()
    for page in pages:
        expect(page.get_by_role("heading", level=1)).to_contain_text("The Peek")
        connected(page)
        page.evaluate("window.wasNeverReloaded = true")

    bid(host, 10)
    see_bid(host, 10)
    production.named["database"].stop()
    bid(friend, 11)
    expect(friend.locator("#bid-error")).not_to_be_empty()
    production.named["database"].start()
    eventually(lambda: is_healthy(production, http))
    connected(friend)
    bid(friend, 11)
    see_bid(friend, 11)
    run_the_clock_out(production, host)
    expect(friend.locator(".players")).to_contain_text("$10")
    expect(host.locator(".players")).to_contain_text("$11")

    # A move needs only the database, so it is taken while Redis is down.
    production.named["redis"].stop()
    bid(host, 12)
    see_bid(host, 12)
    production.named["redis"].start()
    bid(friend, 13)
    see_bid(friend, 13)
    run_the_clock_out(production, host)
    expect(friend.locator(".players")).to_contain_text("$12")
    for page in pages:
        expect(page.get_by_role("heading", level=1)).to_contain_text("The River")
        assert page.evaluate("window.wasNeverReloaded")
