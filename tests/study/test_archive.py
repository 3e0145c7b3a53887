from uuid import uuid4

import pytest

from accounts.models import Player
from games.auction.models import CuratedLot, Lot
from games.rules.verify import verify
from games.study.archive import open_game
from tests.study.games import private_lot, public_lot
from tests.support.play import guest, member, private_room

pytestmark = pytest.mark.usefixtures("markets")


def test_anyone_downloads_a_public_lot_and_it_verifies(client):
    lot = public_lot(member("Ana"), member("Ben"))
    reply = client.get(f"/games/{lot.pk}.json")
    assert reply["Content-Disposition"] == f'attachment; filename="auction-{lot.pk}.json"'
    assert verify(reply.content).record["seats"] == ["Ana", "Ben"]


def test_a_private_lot_is_for_its_players_and_their_owners():
    ana, ben, owner = member(), guest(), member()
    lot = private_lot(ana, ben)
    assert [open_game(lot.pk, player).seat_of(player) for player in (ana, ben)] == [0, 1]
    assert [open_game(lot.pk, stranger) for stranger in (None, guest(), owner)] == [None] * 3
    Player.objects.filter(pk=ben.pk).update(kind="agent", owner=owner.user)
    assert open_game(lot.pk, owner).seat_of(owner) == 1


def test_a_live_lot_is_not_found_even_by_its_players(client):
    ana = member()
    client.force_login(ana.user)
    lot = private_room(ana, guest()).lots.get()
    assert [client.get(f"/games/{pk}.json").status_code for pk in (lot.pk, uuid4())] == [404, 404]


def test_opening_a_curated_lot_counts_as_seeing_it():
    lot, reader = public_lot(member(), member()), guest()
    curated = CuratedLot.objects.create(category="Tech", low=1, high=2)
    Lot.objects.update(curated=curated)
    open_game(lot.pk, reader)
    assert list(curated.seen_by.all()) == [reader]
