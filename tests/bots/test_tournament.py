import sys
from random import Random

import pytest

from games.bots.auction import sharp, steady
from games.bots.auction_offline import player
from games.bots.offline import Fault, Played
from games.bots.tournament import Deal, Entrant, estimate, play_game
from games.markets.samples import sample_quotes
from games.rules.auction.bidding import PlaceBid

play = player(sample_quotes())


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (lambda view: sys.exit(), "raised SystemExit"),
        (lambda view: None, "list of commands, not NoneType"),
        (lambda view: [250], "int isn't a command"),
        (lambda view: [PlaceBid(250.5)], "must be int, not float"),
        (lambda view: [PlaceBid(True)], "must be int, not bool"),
        (lambda view: [PlaceBid(900_00), PlaceBid(-1)], "bad_amount"),
    ],
)
def test_a_faulty_strategy_passes_its_whole_turn_and_is_reported(strategy, message):
    played = play([steady, strategy], ["steady", "faulty"], Random(1))
    [fault] = played.faults
    assert (fault.seat, played.winners) == (1, (0,))
    assert message in fault.message
    assert [bid["seat"] for bid in played.record()["streets"][0]] == [0]


def test_everyone_plays_each_deal_from_every_seat():
    entrants = [Entrant("a", steady), Entrant("b", steady), Entrant("c", sharp)]
    records = [play_game(play, entrants, seed=1, game=game)[0].record() for game in range(4)]
    assert ["".join(record["seats"]) for record in records] == ["abc", "bca", "cab", "abc"]
    assert [record["positions"] == records[0]["positions"] for record in records] == [True, True, True, False]


def test_results_go_to_the_entrant_in_the_seat_and_the_house_stays_last():
    deal = Deal(scores=[0, 0, 0], wins=[0, 0, 0])
    deal.add(Played((5, -2, 9), (0, 2), True, (Fault(1, "slipped"),), dict), seating=[1, 0])
    assert deal == Deal([-2, 5, 9], [0, 1, 1], games=1, voids=1, faults={(0, "slipped"): 1})


def test_the_interval_is_students_over_deals():
    deals = [Deal([2 * mean], [0], games=2) for mean in range(10)]
    found = estimate(deals, lambda deal: deal.scores[0])
    # The deviation of 0 to 9 is 3.0277, and t for 9 degrees of freedom is 2.262.
    assert (found.mean, found.margin) == (4.5, pytest.approx(2.262 * 3.0277 / 10**0.5, rel=0.002))
    assert estimate(deals[:4], lambda deal: deal.scores[0]).margin is None
