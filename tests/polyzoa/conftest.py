import uuid
from itertools import count

import pytest

from games.dealer import dealing
from games.polyzoa.models import Table


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch):
    """Each test's tables get the same ids and secrets on every run, and so the same boards and decks."""
    ids, secrets = count(1), count(1)
    monkeypatch.setitem(Table._meta.pk.__dict__, "_get_default", lambda: uuid.UUID(int=next(ids)))

    class Secrets:
        @staticmethod
        def token_hex(size):
            return next(secrets).to_bytes(size).hex()

    monkeypatch.setattr(dealing, "secrets", Secrets)
