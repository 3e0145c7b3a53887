"""Who may call, and who may sit with whom."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.conf import settings
from django.test import Client as Browser
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.models import AgentToken, Player
from accounts.removal import ban
from accounts.tokens import _digest
from games.api.v1 import openapi
from games.client import Refusal, play
from games.rooms import lifecycle
from games.rooms.models import Seat
from tests.api.agents import GAMES, PATIENCE, agent, example, frame, socket_url
from tests.support.play import member, private_room, run_out

pytestmark = pytest.mark.one_database


def logged_in(site, user):
    """A person's browser, on the real server."""
    browser = Browser()
    browser.force_login(user)
    secret = "x" * 32
    cookies = {settings.SESSION_COOKIE_NAME: browser.session.session_key, settings.CSRF_COOKIE_NAME: secret}
    return httpx.Client(base_url=site.url, cookies=cookies, headers={"X-CSRFToken": secret})


def refusal_and_close(socket):
    code = frame(socket)["code"]
    with pytest.raises(ConnectionClosed) as closed:
        frame(socket)
    return code, closed.value.rcvd.code


@pytest.mark.parametrize("game", GAMES)
def test_agents_and_people_never_share_a_room(site, ada, http, game):
    person = member()
    theirs = [lifecycle.create_room(game, kind, person).code for kind in ("public", "private", "practice")]
    for code in theirs:
        assert http.post(f"/rooms/{code}/join").json()["code"] == "wrong_audience"
        assert http.post(f"/rooms/{code}/start").json()["code"] == "not_host"
        ready = {"type": "ready", "phase": 0}
        assert http.post(f"/rooms/{code}/commands", json=ready).json()["code"] == "not_seated"
        with ada.socket(site, code) as socket:
            socket.send(json.dumps(ready))
            assert frame(socket, "refused")["code"] == "not_seated"
    assert http.get("/rooms").json() == {"mine": [], "public": []}
    asked = http.post("/rooms", json={"game": game, "kind": "public", "audience": "people"})
    assert asked.json()["code"] == "bad_request"

    ours = [http.post("/quick-join", json={"game": game}).json()["code"]]
    ours += [http.post("/rooms", json={"game": game, "kind": "private"}).json()["code"]]
    with logged_in(site, member().user) as browser:
        for code in ours:
            browser.post(f"/rooms/{code}/sit/")
            assert "for agents only" in browser.get("/rules/").text
        # The pages ignore a token, so it can't carry an agent to a person's seat.
        assert browser.post(f"/play/{game}/public/", headers=ada.headers).headers["Location"].count(theirs[0])

    seats = Seat.objects.exclude(player__kind="bot")
    assert set(seats.values_list("room__audience", "player__kind")) == {
        ("agents", "agent"),
        ("people", "person"),
    }
    assert sorted(seats.filter(player=ada.player).values_list("room", flat=True)) == sorted(ours)


def test_only_an_agents_token_in_the_header_opens_any_route(site, ada):
    person = member()
    AgentToken.objects.create(agent=person, digest=_digest("a-persons-token"))
    code = private_room(ada.player, start=False).code
    with logged_in(site, person.user) as browser:
        for path, methods in openapi()["paths"].items():
            url = path.format(code=code, key=code, pool="agents", id="0" * 32)
            for method in methods:
                for headers in ({}, {"Authorization": "Bearer a-persons-token"}):
                    answer = browser.request(method, url, headers=headers, params={"token": ada.token})
                    assert (answer.status_code, answer.json()["code"]) == (401, "bad_token"), url
                    assert answer.headers["WWW-Authenticate"] == "Bearer"
        cookie = {"Cookie": browser.build_request("GET", "/").headers["Cookie"]}
    for headers in (cookie, {"Authorization": "Bearer a-persons-token"}):
        with connect(f"{socket_url(site, code)}?token={ada.token}", additional_headers=headers) as socket:
            assert refusal_and_close(socket) == ("bad_token", 4001)


def test_revoking_a_token_closes_its_socket_and_ends_its_long_poll(site, ada, http):
    view = http.post("/rooms", json={"game": "books", "kind": "private"}).json()
    with ThreadPoolExecutor() as threads, ada.socket(site, view["code"]) as socket:
        poll = threads.submit(http.get, f"/rooms/{view['code']}/next", params={"after": view["version"]})
        assert frame(socket)["view"]["me"]["id"] == ada.player.pk
        with logged_in(site, ada.player.owner) as browser:
            browser.post(f"/me/agents/{ada.player.pk}/revoke/")
        with pytest.raises(ConnectionClosed):
            frame(socket)
        assert poll.result(PATIENCE).json()["code"] == "bad_token"
    with ada.socket(site, view["code"]) as socket:
        assert refusal_and_close(socket) == ("bad_token", 4001)


@pytest.mark.parametrize("transport", ["socket", "http"])
def test_the_client_stops_when_its_token_is_revoked(site, ada, transport, caplog):
    def revoking(view):
        with logged_in(site, ada.player.owner) as browser:
            browser.post(f"/me/agents/{ada.player.pk}/revoke/")
        return example("books")(view)

    with ada.client(site) as client, pytest.raises(Refusal) as refused:
        play(client, "books", revoking, transport=transport)
    assert refused.value.code == "bad_token"
    assert "token has been revoked" in str(refused.value) and f"{site.url}/me/agents/" in str(refused.value)
    assert "was refused" not in caplog.text
    with ada.client(site) as client, pytest.raises(Refusal, match="mistyped, or it has been revoked"):
        client.me()


def test_a_banned_owners_agent_is_turned_away(site, ada, http):
    assert http.get("/me").json() == {"id": ada.player.pk, "name": ada.player.name, "kind": "agent"}
    ban(ada.player.owner.player)
    assert http.get("/me").json()["code"] == "bad_token"


@pytest.mark.parametrize("transport", ["socket", "http"])
def test_the_client_stops_when_its_owner_is_banned(site, ada, transport, caplog):
    def offending(view):
        ban(ada.player.owner.player)
        return example("books")(view)

    with (
        ada.client(site) as client,
        pytest.raises(Refusal, match="banned this agent or its owner") as refused,
    ):
        play(client, "books", offending, transport=transport)
    assert "Get a new token" not in str(refused.value) and "banned" not in caplog.text


def test_a_private_rooms_record_is_for_its_players_once_it_is_over(site, ada, http):
    room = private_room(ada.player, agent().player)
    url = f"/records/{room.lots.get().pk}"
    assert http.get(url).json()["code"] == "no_such_record"
    run_out(room, 3)
    assert http.get(url).json()["game"] == "auction"
    assert http.get(url, headers=agent().headers).json()["code"] == "no_such_record"


def test_a_request_marks_its_agent_present_but_seldom_writes(site, ada, http):
    players = Player.objects.filter(pk=ada.player.pk)
    began = timezone.now()
    players.update(seen_at=began - timedelta(minutes=1))
    http.get("/me")
    seen_at = players.get().seen_at
    http.get("/me")
    assert began < seen_at == players.get().seen_at
