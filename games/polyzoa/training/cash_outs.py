"""Tickets: cash out or ride?

The house always offers 95% of a ticket's worth, so at a table riding is always the better bet on average.
Here a buyer names the price, which may be too high or too low, so the player has to value the ticket.
"""

from dataclasses import dataclass
from random import Random

from games.charts.bars import bar_chart
from games.polyzoa.training.decks import deal, line_up
from games.rules.money import tokens
from games.rules.polyzoa.deck import SIDES, Cards
from games.rules.tickets import odds, wording
from games.rules.tickets.board import post_board
from games.rules.tickets.ticket import CASH_OUT_PERCENT, STAKES, Ticket
from games.training.answers import Choice, Choices
from games.training.parts import PuzzleKind, Question, Verdict

CASH_OUT, RIDE = 0, 1
# For each level: the cards still to come, and how far the offer is from the ticket's worth.
LEVELS = ((1, 0.45), (1, 0.2), (2, 0.25), (2, 0.12), (3, 0.08))


@dataclass(frozen=True, slots=True)
class Puzzle:
    turned: Cards
    ticket: Ticket
    offer: int
    shows_deck: bool = False


class CashOutOrRide(PuzzleKind[Puzzle]):
    key = "tickets-cash-out"
    theme = "Cashing out"
    template = "polyzoa/training/cash_outs.html"
    shape = Puzzle
    levels = (750, 1000, 1250, 1500, 1750)
    has_hard_mode = True
    habits = ("cash_out",)

    def make(self, rng: Random, level: int) -> Puzzle:
        to_come, error = LEVELS[level]
        while True:
            turned, ticket = _riding_ticket(rng, to_come)
            value = ticket.value(turned)
            too_high = round(value * (1 + error))
            # An offer near the ticket's whole payout would answer the question by itself.
            if too_high < 0.9 * (ticket.stake + ticket.win):
                offer = rng.choice((too_high, round(value * (1 - error))))
                return Puzzle(turned, ticket, offer, shows_deck=level < 2)

    def ask(self, puzzle: Puzzle) -> Question:
        ticket = puzzle.ticket
        return Question(
            f"A buyer offers {tokens(puzzle.offer)} for your ticket.",
            Choices(
                (
                    Choice("Cash out", f"{tokens(puzzle.offer)} for certain"),
                    Choice("Ride", f"{tokens(ticket.stake + ticket.win)} or nothing"),
                )
            ),
            {"puzzle": puzzle},
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        ticket, given = puzzle.ticket, int(answer)
        value, pays = float(ticket.value(puzzle.turned)), ticket.stake + ticket.win
        best = CASH_OUT if puzzle.offer > value else RIDE
        any_of = ticket.asks.any_of
        lineup = line_up(puzzle.turned, odds.hitters(any_of), wording.many(any_of))
        return Verdict(
            given == best,
            best,
            answer=f"{'Cash out' if best == CASH_OUT else 'Ride'}: the ticket is worth {tokens(value)}.",
            cost="" if given == best else f"Yours gives up {tokens(abs(puzzle.offer - value))} tokens.",
            why=f"{_needs(ticket)} That is a {value / pays:.0%} chance of {tokens(pays)}. At a table the "
            f"house offers {CASH_OUT_PERCENT}% of the worth, so cashing out there always costs a little.",
            picture={
                "lineup": lineup,
                "bars": bar_chart(
                    "Tokens on average", [("Cash out", puzzle.offer), ("Ride", value)], tokens, [best], given
                ),
            },
        )


def _needs(ticket: Ticket) -> str:
    short = ticket.asks.at_least - ticket.hits
    if ticket.to_come == 1:
        return f"You need the next card to {'hit' if ticket.side == 'yes' else 'miss'}."
    if ticket.side == "yes":
        return f"You need at least {wording.number(short)} of the next {ticket.to_come} to hit."
    most = "none" if short == 1 else f"at most {wording.number(short - 1)}"
    return f"You need {most} of the next {ticket.to_come} to hit."


def _riding_ticket(rng: Random, to_come: int) -> tuple[Cards, Ticket]:
    """A ticket from a real board that has seen at least one card, and is still undecided."""
    while True:
        bought_at = rng.randint(2, 9)
        cards = deal(rng, bought_at + 3)
        question, side = post_board(str(rng.random()), cards[:bought_at])[-1], rng.choice(SIDES)
        if question.within <= to_come or (line := question.line(side)) is None:
            continue
        stake = rng.choice(STAKES)
        ticket = Ticket(0, bought_at + 1, 0, question, side, stake, odds.winnings(stake, line))
        while ticket.status == "open" and ticket.to_come > to_come:
            ticket = ticket.after(cards[: bought_at + len(ticket.seen) + 1])
        if ticket.status == "open":
            return cards[: bought_at + len(ticket.seen)], ticket
