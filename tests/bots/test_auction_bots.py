from random import Random
from statistics import fmean

import pytest

from games.bots.auction import novice, sharp, steady
from games.bots.samples import sample_quotes
from games.bots.valuation import believe
from games.rules.auction.bidding import PlaceBid
from games.rules.auction.game import deal_lot
from games.rules.auction.view import view
from tests.rules.auction.lots import dealt, lot_of, played
from tests.support.offline import bid_out

STANDARD = [novice, steady, sharp]


def play_many(strategies, count):
    catalogue, rng = sample_quotes(), Random(3)
    return [bid_out(deal_lot(catalogue, len(strategies), rng), strategies) for _ in range(count)]


def mean_profit(auctions, seat):
    return fmean(each.result.profit if each.result.winner == seat else 0 for each in auctions)


@pytest.fixture(scope="module")
def auctions():
    return play_many(STANDARD, 1500)


def test_sharp_makes_a_profit_and_the_strengths_are_in_order(auctions):
    novice, steady, best = (mean_profit(auctions, seat) for seat in range(3))
    assert novice < steady < best
    assert best > 3_00


def test_bids_are_whole_dollars_and_most_lots_reach_the_river(auctions):
    for each in auctions:
        assert all(0 < bid.amount <= each.lot.high and bid.amount % 100 == 0 for bid in sum(each.closed, ()))
    assert fmean(each.result.street == 3 for each in auctions) > 0.7


@pytest.mark.parametrize("strategy", STANDARD)
def test_a_better_card_raises_the_bid(strategy):
    poor, good = (dealt(lot=lot_of(mine, *[40_00] * 6)) for mine in (-20_00, 110_00))
    assert strategy(view(poor, 0))[0].amount < strategy(view(good, 0))[0].amount


def test_sharp_reads_its_rivals_bids():
    shy, keen = (played(*[{1: rival, 2: rival}] * 2) for rival in (200_00, 290_00))
    assert sharp(view(shy, 0))[0].amount < sharp(view(keen, 0))[0].amount


@pytest.mark.parametrize("street", [1, 2])
def test_grabbing_for_an_early_win_does_not_pay_against_sharp(street):
    def grabber(seen):
        share = 1.05 if seen.street == street else 0.7
        return [PlaceBid(round(share * (seen.low + seen.high) / 2))]

    assert mean_profit(play_many([grabber, sharp], 300), 0) < 0


def test_low_early_bids_do_not_talk_sharp_out_of_the_river():
    def sandbagger(seen):
        return [PlaceBid(round(believe(seen).mean() * {1: 0.6, 2: 0.76, 3: 0.9}[seen.street]))]

    assert mean_profit(play_many([sandbagger, sharp], 400), 1) > 10_00
