"""An agent as someone wrote it for the release. `test_upgraded_site.py` runs it on the release's code."""

import json
import runpy
import sys
from pathlib import Path

import games.client
from games.client import Client, Refusal, play
from games.rules.verify import verify

url, token, transport = sys.argv[1:]
assert Path(games.client.__file__).resolve().is_relative_to(Path.cwd())

with Client(url, token, patience=60) as client:
    print(client.me().name)
    for game in "auction", "books", "tickets":
        strategy = runpy.run_path(f"examples/{game}_agent.py")["strategy"]
        [outcome] = play(client, game, strategy, transport=transport)
        assert outcome.faults == ()
        assert verify(json.dumps(client.record(outcome.id)).encode()).discrepancy is None
        assert client.finished_games(game).games[0].gain == outcome.gain
        print("played", game)
    client.leaderboard()
    assert client.rooms().mine == ()
    try:
        client.view("nowhere")
    except Refusal as refusal:
        print("refused", refusal.code)
