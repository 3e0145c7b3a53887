import json

import pytest

from games.auction.curating.store import is_in_play, save_lot
from games.auction.models import CuratedLot, Lot
from games.markets.models import Market
from games.markets.samples import load_samples
from games.rooms import lifecycle, seating
from games.rules.verify import verify
from tests.staff.scenes import CURATED, curators_lot, logged, run_action, upload
from tests.support.lots import auction_of, record_of
from tests.support.play import bid, guest, private_room, run_out


def editor_fields(**changes):
    fields = {"category": "macro", "bottom": "$200", "top": "1,000.50", "is_active": "on"}
    for index in range(7):
        row = {"market": f"Question {index}?", "side": "NO", "entry": 40, "current": 60, "size": 200}
        fields |= {f"p{index}-{name}": value for name, value in row.items()}
    return fields | changes


def curated_room(*players):
    return private_room(*players, options={"curated": True})


@pytest.fixture
def stored(admin_client):
    upload(admin_client, curators_lot())
    return CuratedLot.objects.get()


def test_the_editor_saves_a_lot_whose_maker_is_never_dealt_it(desk, clerk):
    desk.post(f"{CURATED}add/", editor_fields())
    lot = CuratedLot.objects.get()
    assert (lot.category, lot.low, lot.high, lot.positions.count()) == ("Macro", 200_00, 1000_50, 7)
    desk.post(f"{CURATED}{lot.pk}/change/", editor_fields(**{"p0-size": 300}))
    assert sum(row.as_position().value for row in lot.positions.all()) == 300_00
    assert logged() == ["Curated.", "Edited."]
    assert curated_room(clerk, guest()).lots.get().curated is None
    assert curated_room(guest(), guest()).lots.get().curated == lot


def test_the_editor_refuses_a_copy_in_any_order_and_under_any_range(desk, admin_client, clerk):
    admin_client.post(f"{CURATED}add/", editor_fields(title="First"))
    copy = editor_fields(title="Copy", top="900", **{"p0-market": "question 1?", "p1-market": "Question 0?"})
    page = desk.post(f"{CURATED}add/", copy).text
    assert "“First” already has exactly these positions" in page and 'value="Question 5?"' in page
    assert clerk.curated_lots_seen.get() == CuratedLot.objects.get()

    desk.post(f"{CURATED}add/", editor_fields(**{"p0-size": 300}))
    editor = f"{CURATED}{CuratedLot.objects.latest('pk').pk}/change/"
    assert "already has exactly" in desk.post(editor, copy).text
    assert desk.post(editor, editor_fields(title="Renamed", **{"p0-size": 300})).status_code == 302


def test_a_copy_that_is_already_stored_is_not_dealt_to_someone_who_saw_the_first(stored, clerk):
    cards = curated_room(ana := guest(), guest()).lots.get()
    save_lot(copy := CuratedLot(), auction_of(cards).lot, clerk)
    assert is_in_play(copy)
    assert curated_room(ana, guest()).lots.get().curated is None


def test_cards_that_were_dealt_before_their_lot_was_edited_are_not_dealt_again(desk):
    desk.post(f"{CURATED}add/", editor_fields())
    room = curated_room(ana := guest(), guest())
    bid(room, ana, 100)
    run_out(room)
    lifecycle.close(room.code)
    desk.post(f"{CURATED}{CuratedLot.objects.get().pk}/change/", editor_fields(**{"p0-size": 300}))
    desk.post(f"{CURATED}add/", editor_fields())
    assert CuratedLot.objects.count() == 2
    assert curated_room(ana, guest()).lots.get().curated is None


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"bottom": "281"}, "must contain the true value, $280"),
        ({"bottom": "-5"}, "go below $0"),
        ({"top": "1.000"}, "more than one way"),
        ({"p6-market": ""}, "you have picked 6"),
        ({"p6-market": "Question 0?"}, "on the same market"),
        ({"p2-size": "0"}, "Position 3, size"),
    ],
)
def test_the_editor_refuses_a_bad_lot_and_keeps_what_was_picked(desk, changes, says):
    page = desk.post(f"{CURATED}add/", editor_fields(**changes)).text
    assert says in page
    assert 'value="Question 5?"' in page
    assert not CuratedLot.objects.exists()


def test_the_search_finds_playable_markets_by_every_word(desk):
    load_samples()
    market = Market.objects.playable().first()
    query = {"q": " ".join(reversed(market.question.upper().split()[:8])), "category": market.category}

    def found():
        return [each["market"] for each in desk.get(f"{CURATED}markets/", query).json()["markets"]]

    assert market.question in found()
    Market.objects.filter(pk=market.pk).update(status="retired")
    assert market.question not in found()


def test_an_upload_is_all_or_nothing_and_never_makes_a_second_copy(desk, clerk):
    other = curators_lot(title="<b>Other</b>")
    other["positions"][0]["size"] = 100
    assert (
        "Lot 3: The file&#x27;s trueValue"
        in upload(desk, [curators_lot(), other, curators_lot(trueValue=1)]).text
    )
    assert not CuratedLot.objects.exists()
    assert "Lots added: 1." in upload(desk, curators_lot()).text
    page = upload(desk, [curators_lot(), other]).text
    assert "Lots added: 1. Left out, because a lot with the same positions is here: 1." in page
    assert "<b>Other" not in page
    assert clerk.curated_lots_seen.count() == 2
    assert logged() == ["Uploaded in lots.json."] * 2


@pytest.mark.parametrize("bounds", [[0, 310], [310, 310.01], [0, 1_000_000_000]])
def test_bots_play_a_lot_with_any_range_that_is_accepted(desk, bounds):
    upload(desk, curators_lot(payoutRange=bounds))
    host = guest()
    room = private_room(host, start=False, options={"curated": True})
    for strategy in "novice", "steady", "sharp":
        seating.add_bot(room.code, host, strategy)
    lifecycle.start(room.code, host)
    run_out(room, 3)
    assert verify(json.dumps(record_of(Lot.objects.get(number=1, curated__isnull=False))).encode()).ok


def test_only_opening_a_lot_shows_its_cards_and_counts_as_seeing_it(desk, clerk, stored):
    for path in CURATED, f"{CURATED}{stored.pk}/delete/", f"{CURATED}{stored.pk}/history/", "/admin/":
        assert "Will it snow?" not in desk.get(path).text
    assert not clerk.curated_lots_seen.exists()
    assert "Will it snow?" in desk.get(f"{CURATED}{stored.pk}/change/").text
    assert clerk.curated_lots_seen.get() == stored


def test_a_lot_in_play_is_sealed_and_so_are_its_earlier_deals(admin_client, desk, clerk, stored):
    ann = guest()
    earlier = curated_room(ann, guest())
    bid(earlier, ann, 200_00)
    earlier_deal = f"/admin/auction/lot/{run_out(earlier).lots.get().pk}/change/"
    assert "$310" not in desk.get("/admin/auction/lot/").text
    room = curated_room(guest(), guest())

    for path in f"{CURATED}{stored.pk}/change/", f"{CURATED}{stored.pk}/delete/", earlier_deal:
        assert "Will it snow?" not in admin_client.get(path, follow=True).text
    assert "weren't saved" in admin_client.post(f"{CURATED}{stored.pk}/change/", editor_fields()).text
    run_action(admin_client, CURATED, "retire", stored)
    run_action(admin_client, CURATED, "delete_selected", stored, post="yes")
    assert CuratedLot.objects.filter(is_active=True, low=180_00, positions__market="Will it snow?").exists()

    run_out(room, 3)
    assert "Will it snow?" in desk.get(earlier_deal).text
    assert clerk.curated_lots_seen.get() == stored


def test_a_lot_that_was_never_dealt_can_be_retired_restored_and_deleted(desk, stored):
    run_action(desk, CURATED, "retire", stored)
    assert not CuratedLot.objects.get().is_active
    run_action(desk, CURATED, "restore", stored)
    desk.post(f"{CURATED}{stored.pk}/delete/", {"post": "yes"})
    assert not CuratedLot.objects.exists()
    assert logged()[1:] == ["Retired.", "Restored.", ""]
