import pytest

from games.groups import rounds
from games.groups.models import Score
from games.groups.standings import standings
from games.rooms import lifecycle
from games.rules.auction.scores import floored_profit
from tests.groups.test_groups import group_of
from tests.study.games import play_lot, words
from tests.support.lots import auction_of
from tests.support.play import member, run_out, send

pytestmark = pytest.mark.django_db


def buy_blue(room, player, quantity):
    """On a full deck, each contract costs about 3 tokens more than it is worth."""
    send(room, player, type="order", book="blue", side="yes", price=24, quantity=quantity)


def test_a_neighbours_gift_counts_only_from_the_floor(client):
    host = member()
    group = group_of(host, 2)
    ana, ben = group.players()
    lot = play_lot(run_out(rounds.start_round(group).rooms().get()), {ana: 1, ben: 0})
    profits = {row.player_id: row.profit for row in standings(group).rows}
    assert profits == {ana.pk: floored_profit(auction_of(lot)), ben.pk: 0}
    assert profits[ana.pk] < lot.profit
    client.force_login(host.user)
    assert "at least 80% of par" in words(client.get(group.get_absolute_url()))


def test_a_table_that_stops_early_is_compared_by_skill_for_each_window():
    group = group_of(member(), 4, game="books", table_size=2)
    short, long = (run_out(room) for room in rounds.start_round(group).rooms())
    players = [seat.player for room in (short, long) for seat in room.seated()]
    for room, player, quantity in zip((short, short, long, long), players, (1, 5, 2, 10), strict=True):
        buy_blue(room, player, quantity)
    lifecycle.close(run_out(short, 1).code)
    for _ in range(7):
        for player in players[2:]:
            send(long, player, type="here")
        run_out(long)
    lifecycle.close(long.code)
    assert [(row.player_id, row.skill) for row in standings(group).rows] == [
        (players[2].pk, -6),
        (players[0].pk, -3),
        (players[3].pk, -29),
        (players[1].pk, -15),
    ]
    assert sorted(Score.objects.values_list("turns", flat=True)) == [1, 4]


def test_a_void_table_counts_and_a_table_closed_before_any_card_does_not(settings):
    settings.POLYZOA_BREAKERS = {**settings.POLYZOA_BREAKERS, "books": (100, 100)}
    group = group_of(member(), 4, game="books", table_size=2)
    void, unplayed = (run_out(room) for room in rounds.start_round(group).rooms())
    buy_blue(unplayed, unplayed.seated()[0].player, 1)
    lifecycle.close(unplayed.code)
    plunger, careful = (seat.player for seat in void.seated())
    # The house loses unless one of these five cards comes.
    for book in ("blue-lion", "blue-man", "blue-ox", "red-lion", "red-man"):
        send(void, plunger, type="order", book=book, side="no", price=97, quantity=20)
    buy_blue(void, careful, 1)
    assert run_out(void, 2).finished_games.get().status == "void"
    assert [(row.player_id, row.points) for row in standings(group).rows] == [
        (careful.pk, 100),
        (plunger.pk, 0),
    ]
