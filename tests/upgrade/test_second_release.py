"""What the second release stored opens whole, and what was under way on it plays on."""

from games.archive.models import FinishedGame
from games.arena import deals
from games.rooms.clock import advance
from games.rooms.models import Stage
from leaderboards import ledger
from tests.arena.competitions import room_of, rooms_of, step
from tests.courses.classroom import play_lots
from tests.polyzoa.tables import play_out
from tests.support.play import bid, make_due, run_out
from tests.upgrade import second_release

RELEASE = second_release


def last_record(room):
    return room.finished_games.latest("number").record


def test_every_finished_game_has_the_record_that_the_release_gave():
    records = {str(game.pk): game.record for game in FinishedGame.objects.with_players()}
    assert records == RELEASE.DATA["records"]


def test_every_replay_and_profile_opens(client):
    client.force_login(RELEASE.player("dee").user)
    for game in FinishedGame.objects.filter(visibility="everyone"):
        assert client.get(game.get_absolute_url()).status_code == 200
    for name in "ana", "dee", "fay", "entrant_1":
        assert client.get(RELEASE.player(name).get_absolute_url()).status_code == 200


def test_a_ranked_lot_keeps_its_sealed_bid():
    room = RELEASE.room("ranked_in_play")
    bid(room, RELEASE.player("eli"), 100)
    assert run_out(room).stage == Stage.REVIEW
    assert [each["amount"] for each in last_record(room)["streets"][0]] == [20_000, 100]
    assert ledger.rebuild() == []


def test_public_tables_keep_their_sealed_moves():
    books, tickets = RELEASE.room("public_books"), RELEASE.room("public_tickets")
    play_out(books)
    play_out(tickets)
    assert [(each["book"], each["filled"]) for each in last_record(books)["windows"][0]["orders"]] == [
        ("lion", 5)
    ]
    assert [
        each["question"] for each in last_record(tickets)["windows"][0]["tickets"] if each["seat"] == 1
    ] == [0]


def test_homework_goes_on_from_its_second_lot():
    room, student = RELEASE.room("homework_in_play"), RELEASE.student("midway")
    play_lots(room, student.player, 1)
    assert room.finished_games.count() == 2


def test_a_competition_goes_on_to_its_end():
    competition = RELEASE.competition("running")
    agents = [RELEASE.player(f"entrant_{number}") for number in (1, 2, 3)]
    room = room_of(competition, agents[0])
    for _ in range(30):
        # Tables wake each other after a commit, which these tests never make.
        for table in rooms_of(competition):
            make_due(table)
            advance(table.code)
        step(competition)
    assert (competition.status, competition.deals_played) == ("finished", 3)
    assert 9_999 in [each["amount"] for each in last_record(room)["streets"][0]]


def test_an_open_auction_in_play_stops_sharing_its_lots():
    shared = [deals.shares_cards(RELEASE.competition(name)) for name in ("finished", "running", "coming")]
    assert shared == [True, False, True]
