"""An upgrade as an operator makes it: `prepare` on the first release's data, and then today's server."""

import json
import runpy
from pathlib import Path

import pytest

from config.stack.site import Stack
from games.client import Client, play
from games.rules.verify import verify
from tests.deploy import upgrading
from tests.support.eventually import PATIENCE_SECONDS, eventually
from tests.upgrade import release

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
UPGRADE = "from tests.deploy import upgrading; upgrading.load_the_release_and_prepare()"
# Each database takes one of the client's two transports, which halves the time.
TRANSPORTS = {"sqlite": "http", "postgres": "socket"}


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def upgraded(request):
    with Stack({"DJANGO_SETTINGS_MODULE": "tests.site_settings"}) as stack:
        if request.param == "postgres":
            stack.postgres(durable=False).start()
        stack.manage("shell", "--no-imports", "--command", UPGRADE)
        stack.url, stack.transport = stack.web().url, TRANSPORTS[request.param]
        stack.start(prepare=False)
        yield stack


def test_games_in_play_get_a_new_clock_for_the_same_phase(upgraded):
    """tests/upgrade/test_games_in_play.py plays them to the end."""
    saved = {row["code"]: row for row in release.rows("rooms.Room")}
    with Client(upgraded.url, upgrading.TOKEN, patience=PATIENCE_SECONDS) as client:
        for game in "auction", "books", "tickets":
            code = release.DATA["rooms"][f"{game}_in_play"]
            eventually(lambda code=code: client.view(code).remaining_ms)
            view = client.view(code)
            assert (view.stage, view.phase) == ("open", saved[code]["phase"])


def test_an_agent_plays_every_game_with_its_old_token(upgraded):
    with Client(upgraded.url, upgrading.TOKEN, patience=PATIENCE_SECONDS) as client:
        assert client.me().name == "Ana Machine"
        for game in "auction", "books", "tickets":
            strategy = runpy.run_path(str(EXAMPLES / f"{game}_agent.py"))["strategy"]
            [outcome] = play(client, game, strategy, transport=upgraded.transport)
            assert outcome.faults == ()
            assert verify(json.dumps(client.record(outcome.id)).encode()).discrepancy is None
            assert client.finished_games(game).games[0].gain == outcome.gain
        assert client.rooms().mine == ()
