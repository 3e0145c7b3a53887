"""Modes that another app might add."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts.agents import new_agent
from games.rooms import lifecycle, modes, phases, seating
from games.rooms.locking import locked
from games.rooms.models import Audience, Kind, Stage
from tests.support.frames import Socket
from tests.support.play import bid, guest, member, refused, run_out, seen_by

pytestmark = pytest.mark.django_db


class Homework(modes.Solo):
    key = "homework"
    title = "Homework"
    home_name = "course"


class ClosedContest(modes.Organised):
    key = "contest"
    title = "Contest"

    def may_join(self, room, player):
        return player.pk in room.options["entrants"]

    def may_watch(self, room, player_id):
        return player_id == room.options["judge"]


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(modes, "_modes", dict(modes._modes))
    modes.register(Homework())
    modes.register(ClosedContest())


@pytest.fixture
def contest(transactional_db):
    entrant, judge = member(), member()
    options = {"entrants": [entrant.pk], "judge": judge.pk}
    room = lifecycle.new_room("books", Kind.PUBLIC, Audience.PEOPLE, mode="contest", options=options)
    return seating.join(room.code, entrant), entrant, judge


def test_a_match_plays_its_chosen_bots_for_its_lots_and_counts_for_no_board():
    student = member()
    options = {"bots": {"sharp": "Sharp"}, "lots": 2}
    room = lifecycle.create_room(
        "auction", Kind.PRACTICE, student, mode="homework", options=options, group_url="/courses/1/"
    )
    assert [player.name for player in seen_by(room).players] == [student.name, "Sharp"]
    assert lifecycle.practise("auction", student) != room
    with refused("not_invited"):
        seating.join(room.code, guest())
    for _ in range(2):
        bid(room, student, 10**7)
        room = run_out(room, 2)
    assert room.stage == Stage.ENDED
    assert [lot.pool for lot in room.lots.all()] == ["", ""]


def test_a_mode_says_who_may_join_and_its_maker_starts_it(contest):
    room, _, judge = contest
    with refused("not_invited"):
        seating.join(room.code, judge)
    assert (room.host, room.due_at) == (None, None)
    assert lifecycle.quick_join("books", judge) != room
    with locked(room.code) as held:
        phases.wait(held, timezone.now(), 5)
    assert run_out(room).stage == Stage.OPEN


def test_a_mode_says_who_may_open_the_page(contest):
    room, entrant, judge = contest

    def status(player):
        client = Client()
        if player:
            client.force_login(player.user)
        return client.get(room.get_absolute_url()).status_code

    assert [status(player) for player in (entrant, judge, member(), None)] == [200, 200, 404, 404]


@pytest.mark.parametrize(("method", "path"), [("get", ""), ("get", "/next?after=0"), ("post", "/leave")])
def test_a_mode_says_which_agents_may_read_the_room(contest, client, method, path):
    _, token = new_agent(member().user, "Snoop")
    ask = getattr(client, method)
    headers = {"Authorization": f"Bearer {token}"}
    answer = ask(f"/api/v1/rooms/{contest[0].code}{path}", content_type="application/json", headers=headers)
    assert answer.status_code == 403 and "not_invited" in answer.text


async def test_a_mode_says_who_may_open_a_socket(contest):
    room, _, judge = contest
    async with Socket(room.code, judge) as admitted, Socket(room.code) as stranger:
        assert (await admitted.next())["type"] == "view"
        assert (await stranger.next())["code"] == "not_invited"
