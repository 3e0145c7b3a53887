"""Games that were under way at the upgrade play on, with the sealed moves that were standing."""

from games.archive.files import as_file
from games.groups.standings import standings
from games.rooms import clock, lifecycle
from games.rules.verify import verify
from leaderboards import ledger
from leaderboards.models import Entry
from tests.polyzoa.tables import order, play_out
from tests.support.play import bid, fresh, run_out
from tests.upgrade import release


def only_record(room):
    report = verify(as_file(room.finished_games.get().record))
    assert report.discrepancy is None
    return report.record


def test_a_ranked_lot_goes_on_and_is_scored():
    room = release.room("auction_in_play")
    bid(room, release.player("ben"), 100)
    assert run_out(room).stage == "review"
    record = only_record(room)
    assert record["streets"][1] == [{"seat": 0, "amount": 20_000}, {"seat": 1, "amount": 100}]
    assert record["result"]["winner"] == 0
    assert Entry.objects.filter(lot_id=record["id"]).count() == 2
    assert ledger.rebuild() == []
    assert run_out(room).stage == "open"


def test_a_books_table_goes_on():
    room = release.room("books_in_play")
    order(room, release.player("ana"), "ox", "yes", 60, 3)
    play_out(room)
    record = only_record(room)
    assert record["result"]["status"] == "finished"
    assert {(each["book"], each["filled"]) for each in record["windows"][1]["orders"]} == {
        ("lion", 5),
        ("ox", 3),
    }


def test_a_tickets_table_goes_on():
    room = release.room("tickets_in_play")
    play_out(room)
    record = only_record(room)
    assert record["result"]["status"] == "finished"
    assert [ticket["question"] for ticket in record["windows"][1]["tickets"] if ticket["seat"] == 1] == [0]


def test_a_groups_tables_still_wait_for_each_other_and_are_ranked():
    first, second = release.room("group_table_1"), release.room("group_table_2")
    assert run_out(first).stage == "locked"
    assert [run_out(second).stage, run_out(first).stage] == ["review", "review"]
    assert only_record(first)["positions"] == only_record(second)["positions"]
    assert len(standings(release.group("playing")).rows) == 4


def test_a_paused_room_resumes_and_a_waiting_one_starts():
    paused, waiting = release.room("paused"), release.room("waiting")
    clock.resume(paused.code)
    assert run_out(paused).phase == paused.phase + 1
    lifecycle.start(waiting.code, release.player("cy"))
    assert fresh(waiting).stage == "open"
