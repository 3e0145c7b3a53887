import pytest

from tests.support.play import member


@pytest.fixture
def host(db, client):
    player = member()
    client.force_login(player.user)
    return player
