import pytest
from django.test import Client

from games.staff.permissions import staff_group
from tests.support.play import member


@pytest.fixture
def clerk(db):
    """A member of staff with the ready-made group, and nothing more."""
    player = member("Clerk")
    player.user.is_staff = True
    player.user.save()
    player.user.groups.add(staff_group())
    return player


@pytest.fixture
def desk(clerk):
    client = Client()
    client.force_login(clerk.user)
    return client
