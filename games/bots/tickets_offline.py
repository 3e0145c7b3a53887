"""A whole table of Tickets, played by strategies with no server."""

import random
from collections.abc import Sequence
from fractions import Fraction

from games.bots.offline import Played
from games.bots.polyzoa_offline import Rules, deal, play_table
from games.bots.tickets import Strategy, sage
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.tickets import play as rules
from games.rules.tickets import record
from games.rules.tickets.breakdown import skill_by_window
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import view


def _skill(tickets: rules.Tickets, seat: int) -> Fraction:
    return sum(skill_by_window(tickets, seat), Fraction(0))


RULES = Rules(rules, (BuyTicket, CancelTicket, CashOut), view, record.build, _skill)


def play(strategies: Sequence[Strategy], names: Sequence[str], rng: random.Random) -> Played:
    """Sage joins as the last seat, so the result has one more seat than there are strategies."""
    if not rules.MIN_PLAYERS <= len(strategies) <= rules.MAX_PLAYERS:
        raise ValueError(f"Tickets has {rules.MIN_PLAYERS} to {rules.MAX_PLAYERS} players, and Sage.")
    seated = [*strategies, sage]
    dealt = deal(rng, len(seated), TICKETS_LIMITS, sage=len(strategies))
    return play_table(RULES, dealt, seated, [*names, rules.SAGE_NAME])
