from dataclasses import asdict
from uuid import uuid4

import pytest

from games.auction.models import CuratedLot, CuratedPosition, Lot, Series
from games.rooms import lifecycle, seating
from games.rooms.models import Stage
from games.rules.auction import record
from games.rules.auction.bidding import MAX_BID
from games.rules.auction.lot import Position
from leaderboards import ledger
from leaderboards.models import Entry
from tests.leaderboards.scoring import strike_player
from tests.support.lots import record_of
from tests.support.play import bid, fresh, guest, member, private_room, public_room, refused, run_out, seen_by

pytestmark = pytest.mark.django_db


def totals(room):
    return {row.player.id: row.total for row in seen_by(room).totals}


def to_the_river(room):
    run_out(room, 2)


def test_a_lot_is_revealed_scored_and_recorded_and_the_next_follows():
    ana, ben = guest(), guest()
    room = private_room(ana, ben)
    assert [len(seen_by(room, viewer).table.seen) for viewer in (ana, None)] == [1, 0]
    for first, second in ((100, 149), (119, 100), (300, 301)):
        bid(room, ana, first)
        bid(room, ben, second)
        run_out(room)
    lot = Lot.objects.get()
    assert (lot.winner, lot.street, lot.profit) == (ben, 3, lot.true_value - 301)
    assert totals(room) == {ben.pk: lot.profit, ana.pk: 0}
    assert list(record.check(record_of(lot)))
    assert not Entry.objects.exists()
    with refused("not_open"):
        bid(room, ana, 1)

    run_out(room)
    assert (seen_by(room).round, fresh(room).phase) == (2, 5)
    assert seen_by(room).table.fingerprint != lot.fingerprint


@pytest.mark.parametrize(("changes", "winner"), [([500], 0), ([400, 500], 1)])
def test_a_changed_bid_gets_a_new_time_and_a_repeated_one_does_not(changes, winner):
    ana, ben = guest(), guest()
    room = private_room(ana, ben)
    to_the_river(room)
    bid(room, ana, 500)
    bid(room, ben, 500)
    for amount in changes:
        bid(room, ana, amount)
    run_out(room)
    assert seen_by(room).table.result.winner == winner


def test_a_latecomer_watches_and_is_dealt_into_the_next_lot():
    ana, late = guest(), guest()
    room = private_room(ana, guest())
    seating.join(room.code, late)
    assert seen_by(room, late).table.seen == []
    with refused("not_dealt_in"):
        bid(room, late, 100)
    bid(room, ana, 100)
    run_out(room, 2)
    assert (seen_by(room, late).table.seat, seen_by(room).table.seats) == (2, 3)


def test_a_leaver_keeps_the_bid_placed_and_their_total():
    ana, ben = guest(), guest()
    room = private_room(ana, ben)
    bid(room, ana, 100)
    seating.leave(room.code, ana)
    seating.join(room.code, ana)
    with refused("not_dealt_in"):
        bid(room, ana, 5)
    seating.leave(room.code, ana)
    assert run_out(room, 2).stage == Stage.WAITING
    assert seating.join(room.code, ana).stage == Stage.OPEN
    assert totals(room)[ana.pk] == Lot.objects.get(number=1).true_value - 100


def test_two_idle_lots_in_a_row_cost_the_seat():
    active, idle, fitful = guest(), guest(), guest()
    room = private_room(active, idle, fitful)
    present = []
    for number in (1, 2, 3):
        bid(room, active, 100)
        if number == 2:
            bid(room, fitful, 0)
        run_out(room, 2)
        present.append([seat.player for seat in room.seated()])
    assert present == [[active, idle, fitful], [active, fitful], [active, fitful]]


def test_a_room_with_only_bots_left_stops_dealing():
    player = guest()
    room = lifecycle.practise("auction", player)
    run_out(room, 8)
    assert (fresh(room).stage, fresh(room).due_at, room.lots.count()) == (Stage.WAITING, None, 2)


def test_each_kind_of_room_scores_in_its_own_pool():
    ana = member()
    for room in (public_room(ana, member()), lifecycle.practise("auction", ana), private_room(ana, guest())):
        bid(room, ana, 10**9)
        run_out(room)
    assert sorted(Entry.objects.filter(player=ana).values_list("pool", flat=True)) == ["practice", "ranked"]


def test_the_largest_bid_allowed_is_scored_and_shown_everywhere(client):
    ana = member()
    room = public_room(ana, member())
    for _ in range(2):
        bid(room, ana, MAX_BID)
        run_out(room, 2)
    assert totals(room)[ana.pk] == sum(Lot.objects.values_list("profit", flat=True)) < -MAX_BID
    assert ledger.rebuild() == []
    client.force_login(ana.user)
    for path in ("/leaderboards/", "/me/", f"/games/{Lot.objects.get(number=1).pk}/"):
        assert client.get(path).status_code == 200
    assert strike_player(ana, "A test") == 2


def test_the_reveal_says_when_an_uncontested_gain_did_not_count(time_machine):
    time_machine.move_to("2026-12-15 12:00Z")
    ana, ben = member(), member()
    room = public_room(ana, ben)
    noticed = []
    for number in range(1, 13):
        low = seen_by(room).table.low
        bid(room, ben, low)
        bid(room, ana, low)
        run_out(room)
        bid(room, ben, low if number == 12 else 0)
        bid(room, ana, low * 6 // 5 if number == 12 else 1)
        run_out(room)
        noticed.append("allowance" in " ".join(seen_by(room).notices))
        run_out(room)
    assert noticed == [False] * 10 + [True, False]


def curate():
    curated = CuratedLot.objects.create(
        category="Staff picks", low=10_000, high=30_000, cards_key=uuid4().hex
    )
    for index in range(7):
        CuratedPosition.objects.create(lot=curated, **asdict(Position(f"Market {index}", "YES", 40, 65, 100)))
    return curated


def test_a_watcher_has_seen_each_curated_lot_dealt_while_they_were_there(client, time_machine):
    time_machine.move_to("2026-12-15 12:00Z", tick=False)
    ana, leaver, watcher = guest(), guest(), member()
    for _ in range(3):
        curate()
    room = private_room(ana, guest(), leaver, options={"curated": True})
    client.force_login(watcher.user)
    client.get(room.get_absolute_url())
    seating.leave(room.code, leaver)
    for seconds in (0, 60):
        for seat in room.seated():
            bid(room, seat.player, 100 * (seat.player == ana))
        time_machine.shift(seconds)
        run_out(room, 2)
    first, second, third = (lot.curated for lot in room.lots.order_by("number"))
    assert set(watcher.curated_lots_seen.all()) == set(leaver.curated_lots_seen.all()) == {first, second}
    assert set(ana.curated_lots_seen.all()) == {first, second, third}


def test_a_curated_lot_is_never_dealt_to_someone_who_has_seen_it():
    curated = curate()
    ana = guest()
    rooms = [private_room(ana, guest(), options={"curated": True}) for _ in range(2)]
    rooms += [private_room(guest(), guest()), private_room(guest(), guest(), options={"curated": True})]
    assert [room.lots.get().curated for room in rooms] == [curated, None, None, curated]
    assert "freshly made" in seen_by(rooms[1]).notices[0]

    run_out(rooms[0], 3)
    seating.join(rooms[0].code, latecomer := guest())
    assert seen_by(rooms[0], latecomer).table.result
    assert private_room(latecomer, guest(), options={"curated": True}).lots.get().curated is None


def test_tables_in_a_series_share_lots_and_wait_for_each_other():
    series = Series.objects.create()
    ana = guest()
    options = {"series": series.pk, "lots": 1}
    quick, slow = private_room(ana, guest(), options=options), private_room(guest(), guest(), options=options)
    series.rooms.add(quick, slow)
    bid(quick, ana, 100)
    held = run_out(quick)
    assert (held.stage, seen_by(quick).table.result) == (Stage.LOCKED, None)
    assert run_out(quick).version == held.version
    run_out(slow, 3)
    run_out(quick)
    assert seen_by(quick).table.seen == seen_by(slow).table.seen
    assert run_out(quick).stage == Stage.ENDED
