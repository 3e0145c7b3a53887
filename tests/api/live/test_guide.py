"""The guide's own code, run as it is printed."""

import html
import io
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from games.api.v1 import openapi
from games.arena import holding
from games.rules.verify import verify
from tests.api.agents import GAMES, ROOT
from tests.api.agents import agent as new_agent
from tests.arena.competitions import announce
from tests.support.browser import assert_accessible, copy_with


def code_blocks(page):
    return [html.unescape(block) for block in re.findall(r"<pre[^>]*><code>(.*?)</code></pre>", page, re.S)]


@pytest.mark.slow
def test_the_quick_start_works_with_only_the_downloaded_client(site, ada, tmp_path):
    install, agent, simulate, _, run, enter, library, *_ = code_blocks(httpx.get(f"{site.url}/agents/").text)
    assert agent == (ROOT / "examples/auction_agent.py").read_text() and agent.count("\n") <= 20
    zipfile.ZipFile(io.BytesIO(httpx.get(install.split()[-1]).content)).extractall(tmp_path)
    (tmp_path / "my_agent.py").write_text(agent)
    (tmp_path / "library.py").write_text(library)

    script = f"{run.replace('paste-your-token-here', ada.token)} --records saved\npython library.py"
    # It has been called off, so the command enters, finds it over, and ends.
    competition = announce(agents=[ada.player])
    holding.stop(competition, "Rain.")
    script += f"\n{simulate.replace('2000', '8 --jobs 1')}"
    script += f"\n{enter.replace('paste-its-link-here', site.url + competition.get_absolute_url())}"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env={"PATH": path}, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    assert f"Playing as {ada.player.name}." in done.stdout and f"Watch at {site.url}/rooms/" in done.stderr
    assert "Lot 10: " in done.stdout and done.stdout.count("true_value") == 3
    assert "my_agent.py" in done.stdout and "The competition is cancelled. Rain." in done.stdout
    assert [verify(file.read_bytes()).ok for file in (tmp_path / "saved").iterdir()] == [True] * 10


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_and_a_competitions_page_offer_that_games_starter(client, db, game):
    source, address = (ROOT / f"examples/{game}_agent.py").read_text(), f"/agents/{game}_agent.py"
    assert source in code_blocks(client.get("/agents/").text) and client.get(address).text == source
    entrant = new_agent().player
    competition = announce(game, agents=[entrant])
    assert f'href="{address}"' in client.get(competition.get_absolute_url()).text
    client.force_login(entrant.owner)
    page = client.get(competition.get_absolute_url()).text
    assert f'href="{address}"' in page and f"games.client {game} {game}_agent.py" in page
    assert client.get("/agents/poker_agent.py").status_code == 404


def test_the_reference_has_every_route_and_no_broken_link(client, db):
    page = client.get("/agents/").text
    assert [path for path in openapi()["paths"] if f"<code>{path}</code>" not in page] == []
    anchors = re.findall(r' id="([^"]+)"', page)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(anchors)
    assert not re.search(r'(src|href)="(https?:)?//', page)


@pytest.mark.parametrize(("width", "scheme"), [(375, "light"), (1280, "dark")])
def test_the_guide_fits_the_screen_and_is_accessible(site, browse, width, scheme):
    page = browse(width, color_scheme=scheme, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/agents/")
    copy_with(page.get_by_role("button", name="Copy").nth(1))
    assert page.evaluate("navigator.clipboard.readText()") == (ROOT / "examples/auction_agent.py").read_text()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert_accessible(page)
