from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest

from benchmarks.master import exploit, train
from benchmarks.master.challengers import FAMILIES, as_strategy
from benchmarks.master.deals import deal_lots, play
from benchmarks.master.exploit import luck_free
from benchmarks.master.self_play import RiverGame, bids_for
from games.bots.auction import STRATEGIES, sharp, steady
from games.bots.auction_grader import analyse
from games.bots.master import Board, master
from games.bots.master_plan import CARDS, HALF_WIDTHS, PLANS, SCALE, SHARED
from games.bots.valuation import believe
from games.rules.auction.bidding import MAX_BID, PlaceBid
from games.rules.auction.view import view, view_on
from tests.rules.auction.lots import ODD_LOTS, dealt, lot_of, played
from tests.support.offline import bid_out

SIZES = (2, 3, 4)


@pytest.fixture(scope="module")
def lots():
    return deal_lots(400, "tests")


def bid(auction, seat=0):
    [command] = master(view(auction, seat))
    return command.amount


def gain_over_master(strategy, lots, seats, rival=master):
    rivals = [rival] * (seats - 1)
    return fmean(
        luck_free(play(lot, [strategy, *rivals])) - luck_free(play(lot, [rival, *rivals])) for lot in lots
    )


def test_master_is_one_of_the_strategies():
    assert STRATEGIES["master"] is master


@pytest.mark.parametrize("seats", SIZES)
def test_the_committed_plan_is_what_self_play_finds_and_leaves_little_regret(seats):
    game = RiverGame(seats, HALF_WIDTHS[3], SHARED[5])
    prices = game.self_play()
    assert PLANS[seats].river[3][5] == pytest.approx(SCALE * bids_for(prices, CARDS) / HALF_WIDTHS[3], abs=1)
    assert game.regret(prices) < 0.01
    assert game.regret(prices - 0.3) > 0.02


def test_training_scores_the_bids_that_master_really_makes(lots):
    rivers = train.rivers_against(steady, lots[:60], 2, PLANS[2])
    read = [auction for lot in lots[:60] if (auction := play(lot, [master, steady])).street == 3]
    read = [each for each in read if train.River(view_on(each, 0, 3), 0).signs]
    real = fmean(luck_free(each) / Board(view_on(each, 0, 3), 3).unit for each in read)
    assert train.mean_profit(np.array(PLANS[2].reading), rivers, 2) == pytest.approx(real, abs=0.001)


def test_early_bids_say_nothing_of_the_card_and_the_rivers_does():
    poor, good = (lot_of(mine, *[40_00] * 6) for mine in (-20_00, 110_00))
    choices = Board(view(dealt(), None), 1).peek_bids()
    assert {bid(dealt(lot=poor)), bid(dealt(lot=good))} <= set(choices)
    level = dict.fromkeys(range(3), 240_00)
    assert bid(played(level, lot=poor)) == bid(played(level, lot=good))
    assert bid(played(level, level, lot=poor)) < bid(played(level, level, lot=good))


def test_the_peeks_bid_is_mixed_by_the_private_card_so_that_rivals_cannot_know_it():
    lots = [lot_of(mine, *[40_00] * 6) for mine in range(40_00, 41_00)]
    assert {bid(dealt(lot=lot)) for lot in lots} == set(Board(view(dealt(), None), 1).peek_bids())


def sandbagger(seen):
    """Bids as low as it dares, to make the lot look poor, and then takes the River."""
    if seen.street == 3:
        return [PlaceBid(analyse(seen).best)]
    return [PlaceBid(0 if seen.seats > 2 else round(believe(seen).mean() * (0.62, 0.76)[seen.street - 1]))]


def jumper(seen):
    """With a good card, it bids exactly enough to clear Master's Flip."""
    if seen.street == 2 and seen.seen[0].value > 1.7 * believe(seen).card_mean:
        return [PlaceBid(Board(seen, 2).flip_bid() * 6 // 5 + 1)]
    return master(seen)


def a_cent_more(seen):
    return [PlaceBid(master(seen)[0].amount + 1)]


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("trick", [sandbagger, jumper, a_cent_more])
def test_no_trick_gains_three_dollars_a_lot(trick, seats, lots):
    assert gain_over_master(trick, lots[:150], seats) < 3_00


def test_a_lone_rival_can_never_talk_master_down(lots):
    rng = Random(0)
    for lot in lots[:100]:
        auction = play(lot, [master, master])
        early = tuple(
            (mine, replace(theirs, amount=round(theirs.amount * rng.uniform(0.8, 1.2))))
            for mine, theirs in auction.closed[:2]
        )
        assert bid(auction.with_bids(early, (), None)) >= auction.closed[2][0].amount


def test_fitting_finds_a_flaw_when_there_is_one_and_its_fast_game_agrees_with_the_rules(lots):
    game = exploit.FastGame(lots[:200], 3, exploit.flawed)
    mimic = FAMILIES[1]
    weights = exploit.fit(game, mimic, rounds=6)
    strategy = as_strategy(mimic, weights)
    real = [luck_free(play(lot, [strategy, exploit.flawed, exploit.flawed])) for lot in lots[:200]]
    assert game.profits(mimic, weights) == pytest.approx(real, abs=1)
    assert gain_over_master(strategy, lots[200:], 3, exploit.flawed) > 1_00


def test_master_outplays_sharp_at_a_table_of_masters(lots):
    assert gain_over_master(sharp, lots, 3) < -3_00


@pytest.mark.parametrize("lot", ODD_LOTS)
@pytest.mark.parametrize("seats", SIZES)
def test_any_curated_lot_gets_legal_bids_within_its_range(lot, seats):
    for rival in (master, steady):
        auction = bid_out(dealt(seats, lot), [master, *[rival] * (seats - 1)])
        assert all(bids[0].amount <= max(lot.high, 0) for bids in auction.closed)


@pytest.mark.parametrize("wild", [0, 1, MAX_BID])
def test_passes_and_wild_bids_leave_it_inside_the_range(wild):
    bids = {1: wild, 2: wild} if wild == MAX_BID else {1: wild, 2: 230_00}
    auction = played({0: 230_00, **bids}, {0: 230_00, **bids})
    assert auction.street == 3
    assert 0 < bid(auction) <= auction.lot.high
