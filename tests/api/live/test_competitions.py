"""The client's one command, on a real server."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone

from accounts.agents import new_agent
from accounts.removal import ban
from accounts.tokens import revoke_token
from games.archive.files import as_file
from games.archive.models import FinishedGame
from games.arena import holding
from games.arena.director import direct
from games.client import PlaceBid, compete
from games.client import http as client_http
from games.rules.verify import verify
from tests.api.agents import PATIENCE, ROOT, Agent, agent
from tests.arena.competitions import announce
from tests.support.browser import assert_accessible
from tests.support.eventually import eventually
from tests.support.follow_ups import drain
from tests.support.play import refused

pytestmark = pytest.mark.slow


def coming(game="auction", **terms):
    return announce(game, starts_at=timezone.now() + timedelta(days=1), clock_seconds=10, **terms)


def start_once_connected(competition, count):
    eventually(lambda: competition.entries.exclude(seen_at=None).count() == count)
    holding.start_now(competition)
    direct()


@contextmanager
def threads_for(competition):
    """If the test fails, stopping the competition lets its agents' threads end."""
    with ThreadPoolExecutor() as threads:
        try:
            yield threads
        finally:
            holding.stop(competition, "")


@contextmanager
def running(site, caller, game, *options, file=None):
    file = file or f"examples/{game}_agent.py"
    command = [sys.executable, "-m", "games.client", game, file, "--url", site.url]
    env = {**os.environ, "BURNCARD_TOKEN": caller.token}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, *options], cwd=ROOT, env=env, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_competition_and_its_agents_survive_the_server_being_killed_in_a_deal(
    site, ada, tmp_path, monkeypatch
):
    competition, rival = coming(deals=3), agent()
    is_thinking, may_go_on, lots = Event(), Event(), []

    def ponders_the_second_lot(view):
        lots.extend({view.id} - set(lots))
        if len(lots) == 2:
            is_thinking.set()
            assert may_go_on.wait(3 * PATIENCE)
        return [PlaceBid(777)]

    options = ["--competition", site.url + competition.get_absolute_url(), "--records", str(tmp_path)]
    with running(site, ada, "auction", *options) as process, rival.client(site) as client:
        with threads_for(competition) as threads:
            playing = threads.submit(compete, client, competition.key, ponders_the_second_lot)
            start_once_connected(competition, 2)
            eventually(lambda: is_thinking.is_set() or direct())
            site.kill()
            may_go_on.set()
            # From here on, the new server's own director has to carry it on.
            monkeypatch.setitem(
                site.stack.env, "SITE_JOBS", "games.arena.director.direct games.archive.follow_ups.work"
            )
            site.start()
            final = playing.result(3 * PATIENCE)
        output = process.communicate(timeout=PATIENCE)[0]
    site.kill()

    assert (final.status, final.deals_played, competition.dealt.count()) == ("finished", 3, 3)
    mine = {line.player.id: line for line in final.standings}
    assert [(mine[each.player.pk].deals, mine[each.player.pk].missed) for each in (ada, rival)] == [
        (3, 0)
    ] * 2
    games = FinishedGame.objects.with_players()
    assert len(games) == 6 and all(verify(as_file(game.record)).ok for game in games)
    for game in games.filter(seats__player=rival.player):
        bid = {"seat": game.seat_of(rival.player), "amount": 777}
        assert all(bid in street for street in game.record["streets"])
    assert process.returncode == 0, output
    assert "Waiting for the start" in output and "Deal 3: " in output
    assert f"Place {mine[ada.player.pk].place} of 6" in output and len(list(tmp_path.iterdir())) == 3


def test_a_revoked_token_stops_an_agent_that_is_waiting_for_the_start(site, ada, monkeypatch):
    monkeypatch.setattr(client_http, "TABLE_WAIT_SECONDS", 0.1)
    competition = coming()
    with ada.client(site) as client, threads_for(competition) as threads:
        playing = threads.submit(compete, client, competition.key, lambda view: [])
        eventually(competition.entries.exclude(seen_at=None).exists)
        revoke_token(ada.player)
        message = str(playing.exception(PATIENCE))
    assert "has been revoked" in message and f"{site.url}/me/agents/" in message


@pytest.mark.parametrize("transport", ["socket", "http"])
def test_a_revoked_token_stops_an_agent_in_the_middle_of_a_deal(site, ada, transport):
    competition = coming("tickets")

    def revokes_its_own_token(view):
        revoke_token(ada.player)
        return []

    with ada.client(site) as client, threads_for(competition) as threads:
        playing = threads.submit(compete, client, competition.key, revokes_its_own_token, transport=transport)
        start_once_connected(competition, 1)
        assert "has been revoked" in str(playing.exception(2 * PATIENCE))


@pytest.mark.parametrize(
    ("game", "file", "games", "cause"),
    [("books", "auction", "3", "AttributeError"), ("auction", "books", "1", "AttributeError")],
)
def test_the_command_stops_with_the_cause_when_every_turn_fails(site, ada, game, file, games, cause):
    with running(site, ada, game, "--games", games, file=f"examples/{file}_agent.py") as process:
        output = process.communicate(timeout=3 * PATIENCE)[0]
    last_words = output.partition(f"{file}_agent.py failed on every turn")[2]
    assert process.returncode == 1 and cause in last_words and " 2: " not in output, output


def test_a_deal_with_a_failed_turn_counts_as_missed_and_a_pass_does_not(site, ada):
    competition, callers = coming(deals=2), [ada, agent(), agent()]
    raising, illegal = iter([lambda: 1 / 0]), iter([[PlaceBid(-1)]])
    strategies = [lambda view: next(raising, list)(), lambda view: next(illegal, []), lambda view: []]

    def take_part(caller, strategy):
        with caller.client(site) as client:
            return compete(client, competition.key, strategy)

    with threads_for(competition) as threads:
        playing = [threads.submit(take_part, *pair) for pair in zip(callers, strategies, strict=True)]
        start_once_connected(competition, 3)
        eventually(lambda: direct() or drain("standings") or all(each.done() for each in playing))
    missed = {line.player.id: line.missed for line in playing[0].result().standings}
    assert [missed[caller.player.pk] for caller in callers] == [1, 1, 0]


def test_a_banned_owners_command_says_so_once_and_stops(site, ada):
    competition = coming("tickets")
    with running(site, ada, "tickets", "--competition", competition.key) as process, threads_for(competition):
        start_once_connected(competition, 1)
        ban(ada.player.owner.player)
        output = process.communicate(timeout=3 * PATIENCE)[0]
    assert process.returncode == 1 and output.count("banned") == 1 and "Get a new token" not in output, output


def test_entering_by_the_api(site, ada):
    competition, hidden = coming(), coming(access="invitation")
    sibling = Agent(*new_agent(ada.player.owner, "Its sibling"))
    with ada.client(site) as client, sibling.client(site) as other:
        assert [each.key for each in client.competitions().competitions] == [competition.key]
        with refused("not_entered"):
            client.next_table(hidden.key)
        assert client.enter(hidden.key).entered and len(client.competitions().competitions) == 2
        with refused("already_entered"):
            other.enter(hidden.key)
        assert not client.withdraw(hidden.key).entered and other.enter(hidden.key).entered
        with refused("no_such_competition"):
            client.enter("nothing")
        holding.stop(hidden, "Rain.")
        assert compete(other, hidden.key, lambda view: []).note == "Rain."


def test_a_link_to_another_site_is_refused_and_never_followed(site, ada):
    with running(site, ada, "auction", "--competition", "http://127.0.0.1:1/competitions/abc/") as process:
        assert f"That link isn't on {site.url}" in process.communicate(timeout=PATIENCE)[0]


def test_a_holder_sets_one_up_on_a_phone_and_sees_an_agent_arrive(site, ada, browse):
    page = browse(375, user=ada.player.owner, timezone_id="Asia/Kolkata")
    page.goto("/competitions/")
    page.goto("/competitions/new/")
    page.get_by_label("Title").fill("Phone cup")
    assert page.get_by_label("Time zone of the start").input_value() in ("Asia/Kolkata", "Asia/Calcutta")
    assert_accessible(page)
    page.get_by_role("button", name="Open it for entries").click()
    page.get_by_role("button", name="Enter", exact=True).click()
    page.get_by_text("Not connected").wait_for()
    competition = ada.player.owner.player.competitions.get()
    assert timedelta(minutes=55) < competition.starts_at - timezone.now() <= timedelta(hours=1)

    with ada.http(site) as http:
        http.get(f"/competitions/{competition.key}/next?seconds=0")
    page.get_by_text("Connected", exact=True).wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert_accessible(page)
