"""Strategies for Tickets. Each sees only what a player sees, and acts once in a window."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from games.bots.dice import dice
from games.rules.polyzoa.deck import SIDES, Side, unseen
from games.rules.tickets.odds import chance, edge, hitters, lines
from games.rules.tickets.ticket import BuyTicket, Command
from games.rules.tickets.view import TicketsView

Strategy = Callable[[TicketsView], Sequence[Command]]

STRONG_EDGE = Fraction(5, 100)
STRONG_STAKE = 500
MODEST_STAKE = 250
RANDOM_BUY_RATE = 0.5


def sage(view: TicketsView) -> list[Command]:
    """Counts the deck and buys each question's larger edge, if it is positive. Never cashes out."""
    if view.phase != "window" or view.my_tickets:
        return []
    deck, free = unseen(view.cards), view.free
    commands: list[Command] = []
    for index, question in enumerate(view.board):
        hits = len(hitters(question.any_of) & deck)
        choice = _sages_choice(hits, len(deck), question.at_least, question.within)
        if choice and choice[1] <= free:
            commands.append(BuyTicket(index, *choice))
            free -= choice[1]
    return commands


def at_random(view: TicketsView) -> list[Command]:
    """Buys about half of the questions, on any side that has a line and for any stake."""
    if view.phase != "window" or view.my_tickets:
        return []
    rng = dice(view)
    free = view.free
    commands: list[Command] = []
    for index, question in enumerate(view.board):
        if rng.random() < RANDOM_BUY_RATE and (stake := rng.choice(view.stakes)) <= free:
            side = rng.choice([side for side in SIDES if question.line(side)])
            commands.append(BuyTicket(index, side, stake))
            free -= stake
    return commands


@cache
def _sages_choice(hits: int, left: int, at_least: int, within: int) -> tuple[Side, int] | None:
    edges = {
        side: edge(chance(hits, left, at_least, within, side), rung)
        for side, rung in zip(SIDES, lines(hits, left, at_least, within), strict=True)
        if rung
    }
    # max keeps the first of equals, which is YES.
    side = max(edges, key=edges.__getitem__)
    if edges[side] <= 0:
        return None
    return side, STRONG_STAKE if edges[side] >= STRONG_EDGE else MODEST_STAKE


STRATEGIES: dict[str, Strategy] = {"sage": sage, "random": at_random}
