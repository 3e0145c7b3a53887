from datetime import timedelta
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.models import Player
from games.archive.access import open_game
from games.auction.models import CuratedLot, Lot
from games.rooms import lifecycle
from games.rooms.models import Room
from games.rules.auction.bidding import MAX_BID
from games.rules.verify import verify
from games.study.views import downloads
from tests.study.games import books_table, play_lot, private_lot, public_lot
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


def test_a_table_is_found_only_once_it_ends_and_only_by_its_players():
    ana, ben = member(), guest()
    assert open_game(private_room(ana, ben, game="books").table.pk, ana) is None
    table = books_table(ana, ben)
    assert open_game(table.pk, ben).record["result"]["status"] == "closed"
    assert open_game(table.pk, guest()) is None


def test_a_practice_lot_can_be_shared(client):
    ana = guest()
    room = lifecycle.practise("auction", ana)
    Room.objects.update(hinted=False, due_at=timezone.now() + timedelta(minutes=1))
    lot = play_lot(room, {ana: MAX_BID})
    assert client.get(f"/games/{lot.pk}/", {"seat": 0, "step": "coach"}).status_code == 200


def downloaded(client):
    bundle = ZipFile(BytesIO(client.get("/me/records.zip").content))
    return {
        record["id"]: record for record in (verify(bundle.read(name)).record for name in bundle.namelist())
    }


def test_the_zip_holds_all_my_finished_games_and_no_others(client):
    ana, ben = member(), member()
    mine = [private_lot(ben, ana), public_lot(ana, ben), books_table(ana, ben)]
    private_lot(ben, guest())
    private_room(ana, ben)
    assert client.get("/me/records.zip").status_code == 302
    client.force_login(member().user)
    assert downloaded(client) == {}
    client.force_login(ana.user)
    assert downloaded(client) == {str(game.pk): open_game(game.pk, ana).record for game in mine}


def test_deleting_an_account_leaves_the_others_records_whole(client):
    ana, ben = member("Ana"), member("Benedict")
    games = [private_lot(ben, ana), books_table(ben, ana)]
    client.force_login(ana.user)
    before = downloaded(client)
    ben.user.delete()
    renamed = [f"Former player {ben.pk}", "Ana"]
    assert downloaded(client) == {pk: {**record, "seats": renamed} for pk, record in before.items()}
    for path in ["/me/", f"/players/{ben.pk}/", *(f"/games/{game.pk}/" for game in games)]:
        page = client.get(path).text
        assert renamed[0] in page
        assert "Benedict" not in page


def test_the_whole_archive_can_be_fetched_only_so_often(client, monkeypatch):
    monkeypatch.setattr(downloads.archives, "most", 1)
    answers = []
    for player in (ana := member()), ana, member():
        client.force_login(player.user)
        answers.append(client.get("/me/records.zip").status_code)
    assert answers == [200, 302, 200]
