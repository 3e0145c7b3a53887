"""Tickets as a game. Sage holds the last seat."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.rules.game import DealtGame
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.deck import Card
from games.rules.polyzoa.game import TableRules, deal_table
from games.rules.polyzoa.table import with_secret
from games.rules.records import Record
from games.rules.tickets import play, record
from games.rules.tickets.breakdown import skill_by_window
from games.rules.tickets.play import Tickets
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut, Command
from games.rules.tickets.view import TicketsView, view


class TicketsRules(TableRules[Tickets]):
    commands = (BuyTicket, CancelTicket, CashOut)
    seats = range(play.MIN_PLAYERS, play.MAX_PLAYERS + 1)

    def deal(self, players: int, rng: Random) -> DealtGame[Tickets]:
        dealt = deal_table(players + 1, rng, TICKETS_LIMITS, sage=players)
        return DealtGame(play.start(dealt.state), dealt.deck, dealt.secret)

    def view(self, state: Tickets, seat: int | None) -> TicketsView:
        return view(state, seat)

    def apply(self, state: Tickets, seat: int, command: Command) -> Tickets:
        return play.apply(state, seat, command)

    def close_turn(self, state: Tickets) -> Tickets:
        return play.lock(state)

    def turn_card(self, state: Tickets, card: Card) -> Tickets:
        return play.turn(state, card)

    def open_turn(self, state: Tickets) -> Tickets:
        return play.end_review(state)

    def skills(self, state: Tickets) -> list[float]:
        return [float(sum(skill_by_window(state, seat))) for seat in range(state.table.seats)]

    def record(self, state: Tickets, names: Sequence[str], secret: str) -> Record:
        return record.build(replace(state, table=with_secret(state.table, secret)), names)
