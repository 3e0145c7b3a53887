from datetime import timedelta

import pytest
import schemathesis
from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from games.api.v1 import openapi
from games.rooms.models import Seat
from tests.api.agents import GAMES, agent
from tests.arena.competitions import announce
from tests.support.play import private_room

# PostgreSQL is the stricter about odd text and huge numbers.
pytestmark = [pytest.mark.postgres, pytest.mark.slow]

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = 8


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(site):
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/openapi.json")
    schema.validate()
    statuses = {}
    for operation in (result.ok() for result in schema.get_all_operations()):
        caller = agent()
        rooms = [private_room(caller.player, agent().player, game=game, clock_seconds=120) for game in GAMES]
        codes = [room.code for room in rooms]
        if "{key}" in operation.path:
            codes = [announce(agents=[caller.player], starts_at=timezone.now() + timedelta(days=1)).key]
        statuses[operation.label] = _fuzz(operation, caller, codes)
        Seat.objects.update(seated=False)
    paths = openapi()["paths"]
    assert set(statuses) == {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    # Only a record's id can't be hit upon, so every other route was really entered.
    assert {label for label, seen in statuses.items() if min(seen) >= 300} <= {
        "GET /api/v1/records/{id}",
        "POST /api/v1/rooms/{code}/bots",
    }


def _fuzz(operation, caller, codes):
    seen = set()
    for mode in GenerationMode:

        @seed(7)
        @settings(
            max_examples=EXAMPLES * (4 if operation.path.endswith("commands") else 1),
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(case=operation.as_strategy(mode), code=st.sampled_from([*codes, None]))
        def call(case, code):
            # Random values would never find a room, or its phase.
            if code and "key" in (case.path_parameters or {}):
                case.path_parameters["key"] = code
            if code and "code" in (case.path_parameters or {}):
                case.path_parameters["code"] = code
                if isinstance(case.body, dict) and type(case.body.get("phase")) is int:
                    case.body["phase"] = 1
            if operation.path.endswith("next"):
                case.query = {**(case.query or {}), "seconds": 0}
            response = case.call(headers=caller.headers)
            case.validate_response(response, checks=CHECKS)
            seen.add(response.status_code)

        if mode.is_positive or operation.query or operation.body:
            call()
    return seen
