import json

from games.client import play
from games.rules.verify import verify
from tests.api.agents import agent, example


def test_an_agent_plays_on_the_production_stack(production_site):
    with agent().client(production_site) as client:
        [table] = play(client, "tickets", example("tickets"), transport="http")
        [lot] = play(client, "auction", example("auction"), transport="socket")
        for outcome in (table, lot):
            assert outcome.faults == () and verify(json.dumps(client.record(outcome.id)).encode()).ok
