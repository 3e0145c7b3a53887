"""A whole table of Tickets, played by strategies with no server."""

import random
from collections.abc import Sequence
from dataclasses import replace

from games.bots.offline import Fault, Played, take_turn
from games.bots.polyzoa_offline import deal, played
from games.bots.tickets import Strategy, sage
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.table import with_secret
from games.rules.tickets import play as rules
from games.rules.tickets import record
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import view

_COMMANDS = (BuyTicket, CancelTicket, CashOut)


def play(strategies: Sequence[Strategy], names: Sequence[str], rng: random.Random) -> Played:
    """Sage joins as the last seat, so the result has one more seat than there are strategies."""
    if not rules.MIN_PLAYERS <= len(strategies) <= rules.MAX_PLAYERS:
        raise ValueError(f"Tickets has {rules.MIN_PLAYERS} to {rules.MAX_PLAYERS} players, and Sage.")
    seated = [*strategies, sage]
    dealt = deal(rng, len(seated), TICKETS_LIMITS, sage=len(strategies))
    tickets = rules.start(dealt.table)
    faults: list[Fault] = []
    while not tickets.table.ended:
        if tickets.board:
            for seat, strategy in enumerate(seated):
                seen = view(tickets, seat)
                tickets = take_turn(
                    tickets, seat, strategy, seen, allowed=_COMMANDS, apply=rules.apply, faults=faults
                )
        tickets = rules.turn(rules.lock(tickets), dealt.deck[len(tickets.table.cards)])
        if not tickets.table.ended:
            tickets = rules.end_review(tickets)
    ended = replace(tickets, table=with_secret(tickets.table, dealt.secret))
    return played(ended.table, faults, lambda: record.build(ended, [*names, rules.SAGE_NAME]))
