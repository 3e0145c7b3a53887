import sys

import pytest

from games.bots.auction import sharp, steady
from games.bots.tickets import at_random
from games.offline.built_in import AUCTION, TICKETS
from games.offline.contest import Contest, Entrant
from games.offline.ranking import mean_over_deals
from games.offline.schedule import rotations
from games.offline.tally import Tally
from games.rules.auction.bidding import PlaceBid
from tests.support.offline import play_game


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
    played = play_game(AUCTION, [steady, strategy], 1)
    [fault] = played.faults
    assert (fault.seat, played.winners) == (1, (0,))
    assert message in fault.message
    assert [bid["seat"] for bid in played.record("ab")["streets"][0]] == [0]


def test_everyone_plays_each_deal_from_every_seat():
    contest = Contest(AUCTION, [Entrant("a", steady), Entrant("b", steady), Entrant("c", sharp)], seed=1)
    seatings = rotations([steady, steady, sharp])
    tables = [*contest.play_deal(0, seatings), contest.play_deal(1, seatings)[0]]
    records = [match.record([each.name for each in contest.seated(seating)]) for seating, match in tables]
    assert ["".join(record["seats"]) for record in records] == ["abc", "bca", "cab", "abc"]
    assert [record["positions"] == records[0]["positions"] for record in records] == [True, True, True, False]


def test_results_go_to_the_entrant_in_the_seat_and_the_house_stays_last():
    contest = Contest(TICKETS, [Entrant("slips", lambda view: None), Entrant("random", at_random)], seed=1)
    [(_, match)] = tables = contest.play_deal(0, [(1, 0)])
    tally = Tally(contest)
    tally.add(0, tables)
    players = (1, 0, *tally.house)
    assert tuple(tally.profit(player).mean for player in players) == match.scores
    assert tuple(seat for seat, player in enumerate(players) if tally.win_rate(player).mean) == match.winners
    assert [tally.faults[player].total() for player in players] == [0, len(match.faults), 0]
    assert {each.entry: each.score.mean for each in tally.standings([0])} == {0: -match.skills[2]}


def test_the_interval_is_students_over_deals():
    found = mean_over_deals(range(10))
    # The deviation of 0 to 9 is 3.0277, and t for 9 degrees of freedom is 2.262.
    assert (found.mean, found.margin) == (4.5, pytest.approx(2.262 * 3.0277 / 10**0.5, rel=0.002))
    assert mean_over_deals(range(4)).margin is None


def test_a_deal_played_twice_is_still_one_observation():
    contest = Contest(AUCTION, [Entrant("a", steady), Entrant("b", sharp)], seed=1)
    once, twice = Tally(contest), Tally(contest)
    for deal in range(10):
        tables = contest.play_deal(deal, [(0, 1), (1, 0)])
        once.add(deal, tables)
        twice.add(deal, tables * 2)
    assert once.profit(0) == twice.profit(0) and once.profit(0).margin > 0
