"""What a player is shown once a table of Tickets has ended: the odds behind every choice."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from games.rules.polyzoa.analysis import Split, running_splits
from games.rules.polyzoa.deck import SIDES, Cards, Side, unseen
from games.rules.polyzoa.proof import shuffle
from games.rules.tickets import odds, wording
from games.rules.tickets.board import Question, opening_chance
from games.rules.tickets.play import Tickets
from games.rules.tickets.ticket import Ticket

# A ticket within this of break-even, either way, is fair.
FAIR_EDGE = Fraction(2, 100)
MISSES_SHOWN = 5

Grade = Literal["good", "fair", "bad"]


@dataclass(frozen=True, slots=True)
class Odds:
    """One side of a question when it was posted. `count` gives the reasoning in words."""

    chance: Fraction
    line: int
    edge: Fraction
    count: str

    @property
    def grade(self) -> Grade:
        return "good" if self.edge > FAIR_EDGE else "bad" if self.edge < -FAIR_EDGE else "fair"


@dataclass(frozen=True, slots=True)
class GradedTicket:
    """`ticket` is as it ended, or open if the table stopped early. `expected` is its gain on average."""

    ticket: Ticket
    odds: Odds
    expected: Fraction


@dataclass(frozen=True, slots=True)
class JudgedCashOut:
    """All three figures include the stake. `window` is the one whose card came next."""

    ticket: Ticket
    window: int
    amount: int
    value: Fraction
    riding_would_pay: int


@dataclass(frozen=True, slots=True)
class Miss:
    """A side with a positive edge, and a larger one than the player held on that question."""

    window: int
    question: Question
    side: Side
    odds: Odds
    sage_took: bool


@dataclass(frozen=True, slots=True)
class Breakdown:
    """`running` is the split of skill and luck at the start and after each window."""

    seat: int
    tickets: tuple[GradedTicket, ...]
    cash_outs: tuple[JudgedCashOut, ...]
    misses: tuple[Miss, ...]
    running: tuple[Split, ...]

    @property
    def split(self) -> Split:
        return self.running[-1]


def breakdown(tickets: Tickets, seat: int) -> Breakdown:
    table = tickets.table
    if table.proof.seed is None:
        raise ValueError("The odds stay hidden until the table has ended.")
    misses = sorted(_misses(tickets, seat), key=lambda miss: -miss.odds.edge)
    return Breakdown(
        seat=seat,
        tickets=tuple(_grade(tickets, seat)),
        cash_outs=tuple(_judge_cash_outs(tickets, seat, shuffle(table.proof.seed))),
        misses=tuple(misses[:MISSES_SHOWN]),
        running=running_splits(table, seat, skill_by_window(tickets, seat)),
    )


def skill_by_window(tickets: Tickets, seat: int) -> Iterator[Fraction]:
    """What the seat's tickets were worth above their stakes, less what its cash-outs gave up.

    A ticket counts in the window where it ended, as its gain does, so an undecided one counts for nothing.
    """
    cards = tickets.table.cards
    for round_ in tickets.rounds:
        ended = [ticket for ticket in round_.cashed + round_.decided if ticket.seat == seat]
        skill = sum((_expected(ticket, cards) for ticket in ended), Fraction(0))
        for ticket in ended:
            if ticket.status == "cashed_out":
                skill -= ticket.value(cards[: round_.window - 1]) - ticket.returned
        yield skill


def explain(question: Question, side: Side, turned: Cards) -> Odds | None:
    """The odds of one side of a question posted after these cards, or None if it had no line."""
    if (line := question.line(side)) is None:
        return None
    chance = opening_chance(question, side, turned)
    implied = Fraction(odds.PER, odds.PER + line)
    # Whole percentages can hide a small edge, so show a decimal where they would look the same.
    decimals = int(chance != implied and _percent(chance, 0) == _percent(implied, 0))
    count = (
        f"{_count(question, side, turned)}: {_percent(chance, decimals)}. "
        f"The line paid as if {_percent(implied, decimals)}."
    )
    return Odds(chance, line, odds.edge(chance, line), count)


def _count(question: Question, side: Side, turned: Cards) -> str:
    deck = unseen(turned)
    hits = len(odds.hitters(question.any_of) & deck)
    negated = question.within == 1 and side == "no"
    count = len(deck) - hits if negated else hits
    verb, what = (
        ("was", wording.one(question.any_of)) if count == 1 else ("were", wording.many(question.any_of))
    )
    sentence = f"{count} of the {len(deck)} cards left {verb} {'not ' if negated else ''}{what}"
    if question.within == 1:
        return sentence
    if side == "yes":
        wanted = f"at least {wording.number(question.at_least)}"
    else:
        wanted = "none" if question.at_least == 1 else f"fewer than {wording.number(question.at_least)}"
    return f"{sentence}. The chance of {wanted} in the next {question.within}"


def _percent(share: Fraction, decimals: int) -> str:
    whole, rest = divmod(int(share * 100 * 10**decimals + Fraction(1, 2)), 10**decimals)
    return f"{whole}.{rest}%" if decimals else f"{whole}%"


def _expected(ticket: Ticket, cards: Cards) -> Fraction:
    chance = opening_chance(ticket.asks, ticket.side, cards[: ticket.window - 1])
    return chance * (ticket.stake + ticket.win) - ticket.stake


def _grade(tickets: Tickets, seat: int) -> Iterator[GradedTicket]:
    cards = tickets.table.cards
    ended = [ticket for round_ in tickets.rounds for ticket in round_.cashed + round_.decided]
    mine = [ticket for ticket in (*ended, *tickets.hands[seat].riding) if ticket.seat == seat]
    for ticket in sorted(mine, key=lambda ticket: (ticket.window, ticket.question)):
        if found := explain(ticket.asks, ticket.side, cards[: ticket.window - 1]):
            yield GradedTicket(ticket, found, _expected(ticket, cards))


def _judge_cash_outs(tickets: Tickets, seat: int, deck: Cards) -> Iterator[JudgedCashOut]:
    for round_ in tickets.rounds:
        for ticket in round_.cashed:
            if ticket.seat != seat:
                continue
            ridden, turned = ticket.uncashed(), round_.window - 1
            value = ticket.value(deck[:turned])
            while ridden.status == "open":
                turned += 1
                ridden = ridden.after(deck[:turned])
            yield JudgedCashOut(ticket, round_.window, ticket.returned, value, ridden.returned)


def _misses(tickets: Tickets, seat: int) -> Iterator[Miss]:
    table = tickets.table
    for round_ in tickets.rounds:
        held = {(ticket.seat, ticket.question, ticket.side) for ticket in round_.bought}
        for index, question in enumerate(round_.board):
            turned = table.cards[: round_.window - 1]
            sides = {side: found for side in SIDES if (found := explain(question, side, turned))}
            # Both sides can have an edge, but nobody may hold both.
            mine = [found.edge for side, found in sides.items() if (seat, index, side) in held]
            to_beat = max([Fraction(0), *mine])
            for side, found in sides.items():
                if found.edge > to_beat:
                    yield Miss(round_.window, question, side, found, (table.sage, index, side) in held)
