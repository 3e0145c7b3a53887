import pytest
from django.utils import timezone

from accounts.models import Player
from games.markets.samples import load_samples
from games.rooms.models import Room
from games.study import archive


@pytest.fixture
def markets(db):
    load_samples()


@pytest.fixture
def replay(client, db, monkeypatch):
    """`replay(record, seat=…, step=…)` gets a page of a record's replay, as if it had been played here."""

    def get(record, **query):
        players = [Player(pk=seat + 1, name=name) for seat, name in enumerate(record["seats"])]
        game = archive.FinishedGame(Room(game=record["game"], kind="public"), timezone.now(), players, record)
        monkeypatch.setattr(archive, "open_game", lambda *_: game)
        return client.get(f"/games/{record['id']}/", query)

    return get
