"""A simulated player, who sees each real puzzle through a fog and then answers as well as it can.

`noise` is the player's one weakness: roughly the relative error of its estimates. It knows nothing of
ratings or levels, so how hard it finds a puzzle follows from the puzzle alone.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from games.auction.training import bids, positions, tells
from games.auction.training import worth as lot_worth
from games.bots.auction_grader import analyse
from games.bots.rivals import read_rivals
from games.bots.valuation import believe
from games.polyzoa.training import cash_outs, clears, lines, quotes
from games.polyzoa.training import worth as book_worth
from games.rules.books import house


def solve(puzzle: Any, noise: float, rng: Random) -> float:
    def fog(value: float, scale: float) -> float:
        return rng.gauss(value, noise * abs(scale))

    match puzzle:
        case positions.Puzzle(position, values):
            return _nearest(values, fog(position.value, 2 * position.value))
        case lot_worth.Puzzle(table):
            worth = believe(table).mean()
            return fog(worth, worth) / 100
        case bids.Puzzle(table, choices):
            best = analyse(table).best
            bid = fog(best, best)
            return _nearest(choices, bid) if choices else max(0, round(bid / 100))
        case tells.Puzzle(table):
            belief = believe(table)
            lean = read_rivals(table, belief)[0].card_surplus / belief.card_deviation
            return _nearest((-0.5, 0, 0.5), fog(lean, 4))
        case book_worth.Puzzle(turned, book, side):
            fair = float(house.quotes(turned)[book].fair)
            return fog(fair if side == "yes" else 100 - fair, 30)
        case clears.Puzzle(orders=orders, prices=prices):
            return _nearest(prices, fog(puzzle.trade.price, 12 * sqrt(len(orders))))
        case quotes.Puzzle(turned, book, offered):
            fair = float(house.quotes(turned)[book].fair)
            return _nearest([(bid + ask) / 2 for bid, ask in offered], fog(fair, 30))
        case lines.Puzzle():
            edges = [fog(float(edge), 0.7) for edge in puzzle.edges[:-1]] + [0]
            return edges.index(max(edges))
        case cash_outs.Puzzle(turned, ticket, offer):
            value = float(ticket.value(turned))
            return cash_outs.CASH_OUT if offer > fog(value, 3 * value) else cash_outs.RIDE
    raise TypeError(f"No simulated player knows how to solve {type(puzzle)}.")


def _nearest(values: Sequence[float], estimate: float) -> int:
    return min(range(len(values)), key=lambda index: abs(values[index] - estimate))
