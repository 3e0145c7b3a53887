"""Trains Master, and writes games/bots/master_plan.json: `python -m benchmarks.master.train`.

First, self-play finds the River's equilibrium. Then Master plays tables of the other bots, and fits its best
response to rivals whose early bids show their cards. The same seeds always give the same file.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

import numpy as np

from benchmarks.master.deals import SIZES, deal_lots, play
from benchmarks.master.search import Array, cross_entropy
from benchmarks.master.self_play import RiverGame, bids_for
from games.bots.auction import Strategy, novice, sharp, steady
from games.bots.margin import expected_value
from games.bots.master import River, master
from games.bots.master_plan import CARDS, HALF_WIDTHS, PLAN_FILE, SCALE, SHARED, Plan
from games.rules.auction.bidding import LAST_STREET, Auction
from games.rules.auction.view import view_on

LOTS = 12_000
# How much each kind of table counts. Novices leave little to win, so a dollar won from them counts for more.
SPARRING = {novice: 2.0, steady: 1.0, sharp: 0.2}
FIRST_GUESS = np.array([[-0.3, 1.3, 1.2, 1.2, 0], [-0.5, 0.45, 0.65, 0.4, 0]])


def equilibrium(seats: int) -> tuple[list[list[list[int]]], float]:
    """The table of River bids, and the largest regret in any of its cells, in card deviations."""
    table, regrets = [], []
    for half_width in HALF_WIDTHS:
        games = [RiverGame(seats, half_width, shared) for shared in SHARED]
        solved = [game.self_play() for game in games]
        regrets += map(RiverGame.regret, games, solved)
        places = np.array([bids_for(prices, CARDS) for prices in solved]) / half_width
        table.append(np.rint(SCALE * places).astype(int).tolist())
    return table, max(regrets)


def rivers_against(bot: Strategy, lots: Sequence[Auction], seats: int, plan: Plan) -> Array:
    """A row for each River on which Master reads rivals. Prices are in deviations above the lot's worth."""
    rows = []
    for lot in lots:
        auction = play(lot, [partial(master, plan=plan), *[bot] * (seats - 1)])
        if auction.street < LAST_STREET:
            continue
        seen = view_on(auction, 0, LAST_STREET)
        if (river := River(seen, 0, plan)).signs:
            card, unit = river.card(seen.seen[0].value), river.board.unit
            to_beat = max(bid.amount for bid in auction.closed[-1] if bid.seat)
            prices = to_beat, expected_value(auction), river.board.equilibrium_bid(card)
            rows.append([*river.clues(card), *((price - river.worth) / unit for price in prices)])
    return np.array(rows)


def mean_profit(weights: Array, rivers: Array, seats: int) -> float:
    """`River.bid` for every row at once."""
    clues, (to_beat, value, usual) = rivers[:, :-3], rivers[:, -3:].T
    bids = (clues @ weights.reshape(2, -1).T).min(axis=1)
    if seats == 2:
        bids = np.maximum(np.minimum(bids, clues[:, 1]), usual)
    return float(np.mean((bids > to_beat) * (value - bids)))


def train(seats: int, lots: Sequence[Auction]) -> Plan:
    table, regret = equilibrium(seats)
    print(f"{seats} seats: after self-play, the best bids would gain at most {regret:.5f} card deviations")
    unread = Plan(table, FIRST_GUESS.tolist())
    rivers = {bot: rivers_against(bot, lots, seats, unread) for bot in SPARRING}

    def score(weights: Array) -> float:
        return sum(share * mean_profit(weights, rivers[bot], seats) for bot, share in SPARRING.items())

    weights = cross_entropy(score, FIRST_GUESS.ravel(), np.random.default_rng(seats), rounds=70, tries=80)
    return Plan(table, weights.reshape(2, -1).round(3).tolist())


def main() -> None:
    lots = deal_lots(LOTS, "training")
    plans = {seats: asdict(train(seats, lots)) for seats in SIZES}
    PLAN_FILE.write_text(json.dumps(plans, separators=(",", ":")) + "\n")
    print(f"Wrote {PLAN_FILE.stat().st_size:,} bytes after {time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
