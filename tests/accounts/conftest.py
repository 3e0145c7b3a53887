import pytest

from accounts.access import player_removed
from accounts.models import User
from tests.accounts.visits import PASSWORD


@pytest.fixture
def ana(db, client):
    """A registered player, logged in on `client`."""
    user = User.objects.create_user("Ana", "ana@example.com", PASSWORD)
    client.force_login(user)
    return user.player


@pytest.fixture
def removed():
    """The players for whom `player_removed` has been sent."""
    players = []

    def note(player, **kwargs):
        players.append(player)

    player_removed.connect(note)
    yield players
    player_removed.disconnect(note)


@pytest.fixture
def no_mail(settings):
    """As without EMAIL_URL."""
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
