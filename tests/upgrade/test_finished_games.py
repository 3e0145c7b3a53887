import csv
from datetime import datetime
from io import StringIO

import pytest
from django.apps import apps
from django.utils.formats import date_format
from django.utils.html import escape

from games.archive.access import visible_to
from games.archive.files import as_file
from games.archive.models import FinishedGame, FinishedSeat
from games.groups.standings import standings
from games.rules.money import dollars
from games.rules.verify import verify
from tests.upgrade import release

RECORDS = release.DATA["records"]
# What these held is in the records, or in the states of the games in play.
IN_THE_RECORDS = ("auction.Position", "auction.Hand", "auction.Bid")
IN_THE_RECORDS += ("polyzoa.Window", "polyzoa.Order", "polyzoa.Ticket")
WORKED_OUT_AGAIN = ("study.Appraisal", "leaderboards.Band")


def archived_records():
    return {str(game.pk): game.record for game in FinishedGame.objects.with_players()}


def test_no_released_row_is_lost():
    for label, table in release.DATA["tables"].items():
        if label in IN_THE_RECORDS + WORKED_OUT_AGAIN:
            continue
        [model] = (each for each in apps.get_models(include_auto_created=True) if each._meta.label == label)
        kept = {str(pk) for pk in model._base_manager.values_list("pk", flat=True)}
        index = table["columns"].index("window_id" if label == "polyzoa.Clearing" else model._meta.pk.attname)
        assert kept >= {str(row[index]) for row in table["rows"]}, label


def test_every_finished_game_has_the_record_that_the_release_gave():
    assert archived_records() == RECORDS
    endings = {(game, "finished") for game in ("auction", "books", "tickets")}
    endings |= {("books", "void"), ("books", "closed"), ("tickets", "closed")}
    assert set(FinishedGame.objects.values_list("game", "status")) == endings
    assert [verify(as_file(record)).discrepancy for record in RECORDS.values()] == [None] * len(RECORDS)


def test_seats_pools_and_times_agree_with_the_released_rows():
    for lot in release.rows("auction.Lot"):
        if lot["revealed_at"]:
            game = FinishedGame.objects.get(pk=lot["id"])
            assert (game.pool, game.number, str(game.ended_at)) == (
                lot["pool"],
                lot["number"],
                lot["revealed_at"],
            )
            winners = [(seat.player_id, seat.score) for seat in game.seats.all() if seat.place or seat.score]
            assert winners == ([(lot["winner_id"], lot["profit"])] if lot["winner_id"] else [])
    for played in release.rows("polyzoa.Participant"):
        if played["ended_at"]:
            seat = FinishedSeat.objects.get(game=played["table_id"], seat=played["seat"])
            assert (seat.player_id, seat.place) == (played["player_id"], played["place"])
            assert seat.score == played["stack"] - 10_000


def test_private_games_stay_private():
    def rooms_seen_by(viewer):
        codes = set(visible_to(viewer).values_list("room", flat=True))
        return {name for name, code in release.DATA["rooms"].items() if code in codes}

    public = {"ranked", "agents", "practice", "tickets_finished"}
    assert rooms_seen_by(None) == public
    assert rooms_seen_by(release.player("guest")) == public | {"curated", "books_closed"}


def test_old_games_are_listed_and_replayed(client):
    ana = release.player("ana")
    assert client.login(email="ana@example.test", password="a long released password")
    profile = client.get("/me/").text
    for name in "curated", "books_finished", "tickets_finished":
        game = release.room(name).finished_games.get()
        assert f"{game.get_absolute_url()}?seat={game.players.index(ana)}" in profile
        assert client.get(game.get_absolute_url()).status_code == 200


def test_a_finished_group_keeps_its_standings():
    assert release.group("playing").ranks_by_skill
    rows = standings(release.group("finished")).rows
    assert [(row.place, row.player_id, row.profit, row.points) for row in rows] == [
        (row["place"], row["player_id"], row["profit"], row["points"]) for row in release.DATA["standings"]
    ]


@pytest.mark.parametrize("name", release.DATA["spreadsheets"])
def test_a_groups_spreadsheet_keeps_every_cell(client, name):
    client.force_login(release.player("teacher").user)
    before = list(csv.DictReader(StringIO(release.DATA["spreadsheets"][name])))
    after = csv.DictReader(
        StringIO(client.get(f"{release.group('finished').get_absolute_url()}{name}.csv").text)
    )
    assert [{column: row[column] for column in before[0]} for row in after] == before


def test_staff_still_see_each_bid_with_its_time(admin_client):
    bid = next(row for row in release.rows("auction.Bid") if row["lot_id"] in RECORDS and row["amount"])
    page = admin_client.get(f"/admin/auction/lot/{bid['lot_id']}/change/").text
    placed_at = date_format(datetime.fromisoformat(bid["placed_at"]), "DATETIME_FORMAT")
    assert f"<td>{dollars(bid['amount'])}</td><td>{placed_at}</td>" in page
    assert escape(RECORDS[bid["lot_id"]]["positions"][6]["market"]) in page
