from datetime import timedelta

import pytest
import time_machine

from accounts.guests import clear_abandoned
from accounts.models import Player
from games.rules.auction.record import check
from tests.support.lots import record_of
from tests.support.play import guest, member, private_room, run_out


@pytest.mark.django_db
def test_abandoned_guests_go_and_their_games_stay():
    passer_by, played, registered = guest(), guest(), member("Regular")
    lot = run_out(private_room(played, registered), 3).lots.get()
    # Like the demo's players, who count as signed up and have no login.
    extra = Player.objects.create(name="Extra", name_key="extra", signed_up_at=registered.signed_up_at)
    with time_machine.travel(timedelta(days=90)):
        clear_abandoned()
    assert Player.objects.filter(pk=passer_by.pk).exists()
    with time_machine.travel(timedelta(days=92)):
        clear_abandoned()
    assert not Player.objects.filter(pk=passer_by.pk).exists()
    assert Player.objects.filter(pk=extra.pk).exists()
    assert record_of(lot)["seats"] == [f"Former player {played.pk}", "Regular"]
    assert list(check(record_of(lot)))
