"""Whole games on a real server, played by the example agents."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.management import call_command

from games.client import play
from games.rooms.models import Room
from games.rules.verify import verify
from tests.api.agents import GAMES, ROOT, agent, example
from tests.support.follow_ups import drain

pytestmark = pytest.mark.one_database


@pytest.mark.parametrize("transport", ["http", "socket"])
@pytest.mark.parametrize("game", GAMES)
def test_a_practice_game_runs_to_its_end_and_its_record_verifies(site, ada, game, transport):
    games = 2 if game == "auction" else 1
    with ada.client(site) as client:
        outcomes = play(client, game, example(game), games=games, transport=transport)
        listed = client.finished_games(game).games
        records = [client.record(outcome.id) for outcome in outcomes]
        assert client.rooms().mine == ()

    assert [outcome.faults for outcome in outcomes] == [()] * games
    assert [(each.id, each.gain) for each in listed] == [(each.id, each.gain) for each in outcomes[::-1]]
    for outcome, record in zip(outcomes, records, strict=True):
        assert verify(json.dumps(record).encode()).discrepancy is None
        seat = outcome.view.table.seat
        assert record["seats"][seat] == ada.player.name and len(record["seats"]) > 1
        if game == "auction":
            moves = [move for street in record["streets"] for move in street]
        else:
            key = "orders" if game == "books" else "tickets"
            moves = [move for window in record["windows"] for move in window[key]]
            assert len(record["proof"]["entropy"][seat]) == 32
            assert record["result"]["stacks"][seat] == 10_000 + outcome.gain
        assert any(move["seat"] == seat for move in moves)


def test_a_public_room_of_agents_can_be_watched_from_the_lobby_and_feeds_their_board(site, ada):
    rival, seen = agent(), []

    def watched(view):
        if not seen:
            room = Room.objects.get(kind="public")
            seen.extend([room, httpx.get(site.url).text, httpx.get(site.url + room.get_absolute_url()).text])
        return example("auction")(view)

    with ada.client(site) as first, rival.client(site) as second, ThreadPoolExecutor() as threads:
        theirs = threads.submit(play, second, "auction", example("auction"), games=2, public=True)
        mine = play(first, "auction", watched, games=2, public=True, transport="http")
        board, lots = first.leaderboard("agents"), first.finished_games("auction").games
        drain("rating", "rating replay")
        ratings = first.ratings()
        assert (
            first.leaderboard("ranked").standings == first.leaderboard("practice", "career").standings == ()
        )

    assert all((lot.counted == lot.gain) == (lot.why is None) for lot in lots)
    assert sum(lot.counted for lot in lots) == board.mine.profit
    assert (ratings.players, ratings.mine.lots, ratings.mine.provisional) == ((), 2, True)
    room, lobby, table = seen
    assert f'id="watch-{room.code}"' in lobby and f'id="join-{room.code}"' not in lobby
    assert ada.player.name in table and rival.player.name in table
    assert {line.player.id: (line.profit, line.played) for line in board.standings} == {
        ada.player.pk: (sum(lot.gain for lot in mine), 2),
        rival.player.pk: (sum(lot.gain for lot in theirs.result()), 2),
    }
    assert board.mine in board.standings and board.mine.player.id == ada.player.pk


@pytest.mark.parametrize("game", GAMES)
def test_the_same_files_play_offline(game, capsys):
    file = ROOT / "examples" / f"{game}_agent.py"
    call_command("simulate", game, games=12, jobs=1, strategy=[file])
    report = capsys.readouterr().out
    assert file.name in report and "refused" not in report and "raised" not in report
