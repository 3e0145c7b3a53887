"""Agents with tokens, and short ways for them to call a site."""

import json
import runpy
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import httpx
from websockets.sync.client import connect

from accounts.agents import new_agent
from accounts.models import Player
from games.client import Client
from tests.support.play import member

ROOT = Path(__file__).parents[2]
GAMES = ("auction", "books", "tickets")
PATIENCE = 20

_names = count(1)


@dataclass
class Agent:
    player: Player
    token: str

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def client(self, site):
        return Client(site.url, self.token, patience=PATIENCE)

    def http(self, site):
        return httpx.Client(base_url=f"{site.url}/api/v1", headers=self.headers, timeout=PATIENCE)

    def socket(self, site, code):
        return connect(socket_url(site, code), additional_headers=self.headers)


def agent():
    return Agent(*new_agent(member().user, f"Program {next(_names)}"))


def socket_url(site, code):
    return f"{site.socket_url}/api/v1/rooms/{code}/socket"


def frame(socket, *kinds):
    """The next frame, or the next of these kinds."""
    while True:
        message = json.loads(socket.recv(PATIENCE))
        if not kinds or message["type"] in kinds:
            return message


def example(game):
    return runpy.run_path(str(ROOT / "examples" / f"{game}_agent.py"))["strategy"]
