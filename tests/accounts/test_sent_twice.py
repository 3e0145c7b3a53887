"""Every form is safe to send twice."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts import submissions, visitors
from accounts.models import Player, Submission, User
from accounts.tokens import agent_for_token
from config.asgi import application
from games.auction.models import CuratedLot
from games.rooms.models import Room
from tests.accounts.visits import PASSWORD, who
from tests.groups.test_groups import group_of
from tests.staff.scenes import CURATED
from tests.support.play import member

pytestmark = pytest.mark.django_db


def token_on(page):
    return {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}


def before_any_answer(client):
    """The same browser, as it was while its first request was still on its way."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def test_play_makes_one_guest_and_one_room_and_both_answers_carry_the_cookie(client):
    form = token_on(client.get("/"))
    twin = before_any_answer(client)
    first, second = (each.post("/play/auction/practice/", form) for each in (client, twin))
    assert first.url == second.url == Room.objects.get().get_absolute_url()
    assert who(client) == who(twin) == Player.objects.get(kind="person")


def test_an_agent_is_made_once_and_its_token_is_shown_twice_but_never_stored(client, ana):
    form = token_on(client.get("/me/agents/")) | {"name": "Pet"}
    pages = [client.post("/me/agents/", form).text for _ in range(2)]
    [token] = {re.search(r'value="(burncard_[^"]+)"', page)[1] for page in pages}
    assert agent_for_token(token) == ana.user.agents.get()
    stored = str(Submission.objects.values().get() | {"answer": bytes(Submission.objects.get().answer)})
    assert token not in stored and form["csrfmiddlewaretoken"] not in stored


def test_a_lot_is_saved_once(admin_client):
    form = token_on(admin_client.get(f"{CURATED}add/")) | {"category": "Macro", "bottom": "0", "top": "900"}
    for n in range(7):
        position = {"market": f"Will {n}?", "side": "YES", "entry": 40, "current": 65, "size": 200}
        form |= {f"p{n}-{name}": value for name, value in position.items()}
    assert [admin_client.post(f"{CURATED}add/", form).status_code for _ in range(2)] == [302, 302]
    assert CuratedLot.objects.count() == 1


def test_a_late_copy_of_a_sign_up_is_answered_though_the_csrf_cookie_has_changed():
    client = Client(enforce_csrf_checks=True)
    form = token_on(client.get("/accounts/signup/"))
    form |= {"name": "Bea", "email": "bea@example.com", "password1": PASSWORD}
    assert [client.post("/accounts/signup/", form).status_code for _ in range(2)] == [302, 302]
    assert who(client) == User.objects.get().player


def test_another_browser_gets_nothing_by_sending_the_same_form(client):
    form = token_on(client.get("/"))
    client.post("/play/auction/practice/", form)
    stranger = Client(enforce_csrf_checks=True)
    stranger.get("/")
    assert stranger.post("/play/auction/practice/", form).status_code == 403
    assert who(stranger) is None


def test_only_the_latest_form_is_a_repeat_and_only_for_a_while(client, time_machine):
    time_machine.move_to("2026-12-15 12:00Z")
    form = token_on(client.get("/name/"))
    for name in "Cal", "Dee", "Cal":
        client.post("/name/", form | {"name": name})
        assert who(client).name == name
    Player.objects.update(name="Eve", name_key="eve")
    time_machine.shift(submissions.ANSWER_LASTS + timedelta(seconds=1))
    client.post("/name/", form | {"name": "Cal"})
    assert (who(client).name, Submission.objects.count()) == ("Cal", 1)


def test_wrong_guesses_all_count_and_another_file_is_another_form(ana):
    client = Client()
    form = token_on(client.get("/accounts/login/"))
    for _ in range(6):
        page = client.post("/accounts/login/", form | {"login": "Ana", "password": "a guess"})
    assert "Too many failed attempts" in page.text
    for content in b"{}", b"[]":
        assert client.post("/verify/", form | {"file": SimpleUploadedFile("a.json", content)}).context


def test_a_copy_takes_over_from_a_process_that_died(client, monkeypatch, time_machine):
    time_machine.move_to("2026-12-15 12:00Z")
    form = token_on(client.get("/name/")) | {"name": "Cal"}
    with monkeypatch.context() as died:
        died.setattr(submissions, "_keep", lambda form, response: None)
        client.post("/name/", form)
    monkeypatch.setattr(submissions.time, "sleep", lambda _: time_machine.shift(20))
    assert client.post("/name/", form).status_code == 302


async def test_a_first_request_that_the_browser_drops_still_answers_the_second(transactional_db, monkeypatch):
    has_started, may_go_on, secret = Event(), Event(), "a" * 32
    body = f"csrfmiddlewaretoken={secret}".encode()
    new_guest = visitors.new_guest

    def slow_guest(name, scope):
        has_started.set()
        may_go_on.wait(30)
        return new_guest(name, scope=scope)

    monkeypatch.setattr(visitors, "new_guest", slow_guest)
    monkeypatch.setattr("games.rooms.live.runtime.start", lambda: None)
    headers = {
        "host": "testserver",
        "cookie": f"csrftoken={secret}",
        "content-type": "application/x-www-form-urlencoded",
    }
    scope = {"type": "http", "method": "POST", "path": "/play/books/practice/", "client": ["127.0.0.1", 1]}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    first, second, answer = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()
    for inbox in first, second:
        inbox.put_nowait({"type": "http.request", "body": body})

    dropped = asyncio.create_task(application(scope, first.get, asyncio.Queue().put))
    await asyncio.to_thread(has_started.wait, 30)
    first.put_nowait({"type": "http.disconnect"})
    copy = asyncio.create_task(application(scope, second.get, answer.put))
    for _ in range(20):
        await asyncio.sleep(0)
    dropped.cancel()
    may_go_on.set()
    await asyncio.wait_for(copy, 30)

    assert b"sessionid=" in b"".join(value for _, value in (await answer.get())["headers"])
    assert await asyncio.to_thread(count_people) == 1


def count_people():
    try:
        return Player.objects.filter(kind="person").count()
    finally:
        connection.close()


def test_copies_in_flight_on_two_processes_make_one_member(production_site):
    second = production_site.stack.web().start()
    group = group_of(member(), 0)
    page = httpx.get(production_site.url + group.get_absolute_url())
    cookie = {"cookie": f"csrftoken={page.cookies['csrftoken']}"}

    def join(url):
        address = f"{url}{group.get_absolute_url()}join/"
        return httpx.post(address, data=token_on(page) | {"name": "Cal"}, headers=cookie, timeout=30)

    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(join, [production_site.url, second.url] * 3))
    assert len({(answer.status_code, answer.cookies["sessionid"]) for answer in answers}) == 1
    assert [player.name for player in group.players()] == ["Cal"]
