"""An upgrade as an operator makes it: `prepare` on the release's data, and then today's server.

The archive holds the release's client, rules and examples, so that this needs no history. It was made with:

    git archive -o client-40e3e62.tar.gz 40e3e62 games/__init__.py games/client games/rules examples
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from config.stack.site import Stack
from games.client import Client
from tests.releases import scenes
from tests.support.eventually import PATIENCE_SECONDS, eventually
from tests.upgrade import release

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
UPGRADE = "from tests.releases import scenes; scenes.load_the_release_and_prepare()"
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
    with Client(upgraded.url, scenes.TOKEN, patience=PATIENCE_SECONDS) as client:
        for game in "auction", "books", "tickets":
            code = release.DATA["rooms"][f"{game}_in_play"]
            eventually(lambda code=code: client.view(code).remaining_ms)
            view = client.view(code)
            assert (view.stage, view.phase) == ("open", saved[code]["phase"])


def test_the_released_client_plays_every_game_with_its_old_token(upgraded, tmp_path):
    subprocess.run(["tar", "-xzf", HERE / "client-40e3e62.tar.gz"], cwd=tmp_path, check=True)
    done = subprocess.run(
        [sys.executable, HERE / "released_agent.py", upgraded.url, scenes.TOKEN, upgraded.transport],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == [
        "Ana Machine",
        "played auction",
        "played books",
        "played tickets",
        "refused no_such_room",
    ]
