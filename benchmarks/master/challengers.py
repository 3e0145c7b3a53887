"""Families of strategies to fit against Master. Each is written once, over arrays with a row for each lot.

A strategy sees a street through `clues`, which hold only what its seat's view does. It answers in card
deviations from the lot's worth on the shared cards, or with NaN for a pass.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

import numpy as np

from benchmarks.master.search import Array
from games.bots.auction import Strategy
from games.bots.dice import secret_roll
from games.bots.master import Board, amount_of
from games.bots.valuation import believe
from games.rules.auction.bidding import EARLY_WIN_GAP, LAST_STREET, PlaceBid
from games.rules.auction.view import AuctionView

# The columns of `clues`. All but the first and the roll are in card deviations. GUARD is Master's highest
# early bid, JUMP is just enough to win against that, and USUAL is Master's River bid with my card.
ONE, MINE, SHARED, WIDTH, ROLL, TOP_PEEK, LOW_PEEK, TOP_FLIP, GUARD, USUAL, JUMP = range(CLUES := 11)
HIDDEN = 4


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    # First guesses, each with a row for each street. A fit starts from each in turn.
    starts: list[Array]
    bid: Callable[[Array, Array, int], Array]


def clues_of(view: AuctionView) -> tuple[list[float], float, float]:
    """The clues, and the worth and the deviation that turn an answer into cents."""
    board = Board(view, view.street)
    worth, unit = board.belief.mean(), board.unit
    earlier = [
        [amount_of(bids, seat) for seat in range(view.seats) if seat != view.seat] for bids in view.streets
    ]
    peeks, flips, *_ = (*earlier, [worth], [worth])
    card = (view.seen[0].value - board.belief.card_mean) / unit
    # All of Master's own figures are public, or follow from my card.
    guard = max(board.peek_bids()) if view.street == 1 else board.flip_bid()
    prices = believe(view).mean(), board.middle, max(peeks), min(peeks), max(flips), guard
    jump = ceil(guard * EARLY_WIN_GAP.get(view.street, 1))
    mine, middle, *others = ((price - worth) / unit for price in (*prices, board.equilibrium_bid(card), jump))
    return [1, mine, -middle, board.half_width / unit - 4, secret_roll(view) / 128 - 1, *others], worth, unit


def linear(weights: Array, clues: Array, street: int) -> Array:
    """Nine numbers: on each street, a constant and a weight each for my card and the rivals' last top bid."""
    rivals = clues[:, (SHARED, TOP_PEEK, TOP_FLIP)[street - 1]]
    return weights[0] + weights[1] * clues[:, MINE] + weights[2] * rivals


def mimic(weights: Array, clues: Array, street: int) -> Array:
    """Master's own family: its bid, to the cent if the weights are small, bent by my card or shaded."""
    if street == LAST_STREET:
        return clues[:, USUAL] + 0.25 * (
            weights[0] + weights[1] * clues[:, MINE] + weights[2] * clues[:, MINE] ** 2
        )
    shade = weights[0] + weights[1] * clues[:, MINE]
    return clues[:, GUARD] + np.where(weights[2] > 0, 0, shade)


def trickster(weights: Array, clues: Array, street: int) -> Array:
    """A small neural network, with switches that pass or jump. Its secret roll lets it bluff at random."""
    direct, passing, jumping, *hidden = weights[: (3 + HIDDEN) * CLUES].reshape(-1, CLUES)
    scale, leap = weights[-HIDDEN - 1 : -1], weights[-1]
    scaled = clues * _CLUE_SIZES
    bid = scaled @ direct + np.tanh(scaled @ np.array(hidden).T) @ scale
    if street == LAST_STREET:
        bid = clues[:, USUAL] + 0.25 * bid
    else:
        bid = np.where(
            scaled @ jumping > 0, clues[:, JUMP] + (leap if street == 1 else 0), clues[:, GUARD] + bid
        )
    return np.where(scaled @ passing > 0, np.nan, bid)


def as_strategy(family: Family, weights: Array) -> Strategy:
    """The fitted strategy as a function of a seat's view, to be played by the real rules."""

    def strategy(view: AuctionView) -> list[PlaceBid]:
        clues, worth, unit = clues_of(view)
        answer = family.bid(weights[view.street - 1], np.array([clues]), view.street)
        return [PlaceBid(int(to_cents(answer, worth, unit)[0]))]

    return strategy


def to_cents(answers: Array, worth: Array | float, unit: Array | float) -> Array:
    return np.maximum(np.rint(np.nan_to_num(worth + unit * answers)), 0)


def _trickster_start(early_bid: float, jump_from: float, pass_from: float) -> Array:
    """Before the River it bids `early_bid` off Master's guard, and jumps or passes on cards beyond these."""
    weights = np.zeros((LAST_STREET, (3 + HIDDEN) * CLUES + HIDDEN + 1))
    weights[:2, ONE] = early_bid
    weights[:, CLUES + ONE] = (-pass_from, -pass_from, -3)
    weights[:2, 2 * CLUES + ONE], weights[:2, 2 * CLUES + MINE] = -2 * jump_from, 2
    return weights


# Rivals' bids sit far from zero, so they are scaled down, or a random weight on them would swamp the rest.
_CLUE_SIZES = np.array([1, 1, 0.5, 0.5, 0.5, 0.15, 0.15, 0.15, 0.15, 0.3, 0])

FAMILIES = [
    Family("linear", [np.array([[-2.0, 0, 0], [-1.5, 0, 0], [-0.7, 0.7, 0]])], linear),
    Family(
        "mimic",
        [np.array([[0, 0, 0.3], [0, 0, 0.3], [0, 0, 0]]), np.array([[-1.5, 0, -1], [-1, 0, -1], [0, 0, 0]])],
        mimic,
    ),
    Family("trickster", [_trickster_start(-0.8, 2, 2), _trickster_start(0, 0.6, 0.5)], trickster),
]
