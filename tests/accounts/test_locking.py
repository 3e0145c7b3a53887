"""What an action can rely on once it has its locks. The races themselves are in tests/courses."""

import pytest

from accounts.locking import locked
from accounts.models import Player
from accounts.players import new_guest
from accounts.removal import anonymise
from games.rules.refusal import Refusal

pytestmark = pytest.mark.django_db


def test_a_row_is_read_again_in_place():
    guest = new_guest("Before")
    Player.objects.update(name="After")
    with locked(guest):
        assert guest.name == "After"


@pytest.mark.parametrize("delete", [anonymise, Player.delete])
def test_a_deleted_row_is_refused(delete):
    guest = new_guest()
    delete(Player.objects.get())
    with pytest.raises(Refusal, match="has been deleted"), locked(guest):
        pass
