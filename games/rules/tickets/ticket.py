"""A ticket, from the tap that buys it to the card or the cash-out that ends it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from games.rules.polyzoa.deck import Cards, Side, unseen
from games.rules.tickets.board import Question
from games.rules.tickets.odds import hitters, ways

STAKES = (100, 250, 500)
CASH_OUT_PERCENT = 95

Status = Literal["open", "won", "lost", "cashed_out"]


@dataclass(frozen=True, slots=True)
class BuyTicket:
    """Hold this side of a question (an index into the board) for this stake, replacing any ticket on it."""

    question: int
    side: Side
    stake: int
    type: Literal["ticket"] = "ticket"


@dataclass(frozen=True, slots=True)
class CancelTicket:
    """Hold no ticket on this question of the open board."""

    question: int
    type: Literal["cancel_ticket"] = "cancel_ticket"


@dataclass(frozen=True, slots=True)
class CashOut:
    """Sell back a riding ticket, named by the window that it was bought in and its question there."""

    window: int
    question: int
    type: Literal["cash_out"] = "cash_out"


Command = BuyTicket | CancelTicket | CashOut


@dataclass(frozen=True, slots=True)
class Ticket:
    """`asks` is question number `question` of that window's board. `hits` of the cards `seen` have hit it.

    `gain` is what the ticket did to its owner's stack: 0 while it is open.
    """

    seat: int
    window: int
    question: int
    asks: Question
    side: Side
    stake: int
    win: int
    seen: Cards = ()
    hits: int = 0
    status: Status = "open"
    gain: int = 0

    @property
    def to_come(self) -> int:
        return self.asks.within - len(self.seen)

    @property
    def returned(self) -> int:
        """What came back when the ticket ended, stake included."""
        return self.stake + self.gain

    def after(self, turned: Cards) -> "Ticket":
        """The ticket once it has seen the last of these cards. It settles as soon as it is certain."""
        card = turned[-1]
        hits = self.hits + (card in hitters(self.asks.any_of))
        seen = (*self.seen, card)
        winning, losing = self._ways(hits, self.to_come - 1, turned)
        if not losing:
            return self._moved_on(seen, hits, "won", self.win)
        if not winning:
            return self._moved_on(seen, hits, "lost", -self.stake)
        return self._moved_on(seen, hits, "open", 0)

    def value(self, turned: Cards) -> Fraction:
        """What the ticket returns on average, stake included, given the cards turned so far."""
        winning, losing = self._ways(self.hits, self.to_come, turned)
        return Fraction((self.stake + self.win) * winning, winning + losing)

    def cash_out_amount(self, turned: Cards) -> int:
        winning, losing = self._ways(self.hits, self.to_come, turned)
        return (self.stake + self.win) * winning * CASH_OUT_PERCENT // ((winning + losing) * 100)

    def cashed_for(self, amount: int) -> "Ticket":
        return self._moved_on(self.seen, self.hits, "cashed_out", amount - self.stake)

    def uncashed(self) -> "Ticket":
        return self._moved_on(self.seen, self.hits, "open", 0)

    def _moved_on(self, seen: Cards, hits: int, status: Status, gain: int) -> "Ticket":
        terms = self.seat, self.window, self.question, self.asks, self.side, self.stake, self.win
        return Ticket(*terms, seen, hits, status, gain)

    def _ways(self, hits: int, to_come: int, turned: Cards) -> tuple[int, int]:
        deck = unseen(turned)
        yes, no = ways(len(hitters(self.asks.any_of) & deck), len(deck), self.asks.at_least - hits, to_come)
        return (yes, no) if self.side == "yes" else (no, yes)
