import ast
from copy import copy

import pytest
import time_machine
from django.db import OperationalError

from games.api import limits, rooms
from games.api.codes import all_codes
from games.api.errors import TryLater
from tests.api.agents import ROOT, agent
from tests.support.play import private_room

# No route of the API leads to these.
NOT_FOR_AGENTS = {
    "bad_answer",
    "bad_estimate",
    "sign_up_first",
    "too_many_guests",
    "note_needed",
    "bad_verdict",
    "no_rematch",
    "not_held",
    "daily_lots",
    "open_lots",
    "not_a_member",
    "too_many_blocks",
}
REACHED_BY_AGENTS = [
    "accounts",
    *(f"games/{name}" for name in ["rules", "rooms", "dealer", "auction", "polyzoa", "arena", "api"]),
]


def test_the_guide_lists_exactly_the_codes_that_an_agent_can_meet(client, db):
    raised = {
        node.args[0].value
        for package in REACHED_BY_AGENTS
        for source in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Refusal", "TryLater")
    }
    assert raised - NOT_FOR_AGENTS == set(all_codes()), (
        "List each in games/api/codes.py, or in NOT_FOR_AGENTS"
    )
    page = client.get("/agents/").text
    assert [code for code in all_codes() if f'id="error-{code}"' not in page] == []


@pytest.mark.parametrize(("fault", "code"), [(KeyError, "server_error"), (OperationalError, "unavailable")])
def test_a_fault_of_ours_keeps_the_shape_and_its_details(client, transactional_db, monkeypatch, fault, code):
    def failing(*arguments):
        raise fault("the sealed bid")

    monkeypatch.setattr(rooms, "current_view", failing)
    host = agent()
    room = private_room(host.player, start=False)
    answer = client.get(f"/api/v1/rooms/{room.code}", headers=host.headers)
    assert (answer.status_code, answer.json()["code"]) == (all_codes()[code].status, code)
    assert "sealed" not in answer.text


def test_a_rate_limit_says_when_to_retry_and_spares_other_agents(
    client, transactional_db, settings, monkeypatch
):
    settings.API_REQUESTS_PER_SECOND, settings.API_REQUEST_BURST = 1 / 600, 2
    monkeypatch.setattr(limits.requests, "allowances", copy(limits.requests.allowances))
    limits.requests.allowances.clear()
    eager = agent()
    answers = [client.get("/api/v1/me", headers=eager.headers) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 500 < answers[2].json()["retry_after"] == int(answers[2]["Retry-After"]) <= 600
    assert client.get("/api/v1/me", headers=agent().headers).status_code == 200


def test_waiting_as_told_is_enough_and_idling_earns_only_the_burst():
    allowance = limits.Limit("things", lambda: (0.25, 2))

    def spend_at(now):
        with time_machine.travel(now, tick=False):
            allowance.spend(1)

    for now in (0, 0, 4, 1000, 1000):
        spend_at(now)
    with pytest.raises(TryLater) as refused:
        spend_at(1001)
    assert refused.value.seconds == 3
    spend_at(1004)
