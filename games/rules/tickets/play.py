"""A table of Tickets, and the moves that take it from one state to the next."""

from dataclasses import dataclass, replace
from itertools import chain

from games.rules.polyzoa import table as tables
from games.rules.polyzoa.deck import Card, check_side
from games.rules.polyzoa.table import Table
from games.rules.refusal import Refusal
from games.rules.tickets.board import Board, post_board
from games.rules.tickets.odds import winnings
from games.rules.tickets.ticket import STAKES, BuyTicket, CashOut, Command, Ticket

MIN_PLAYERS = 1
MAX_PLAYERS = 4
SAGE_NAME = "Sage"


@dataclass(frozen=True, slots=True)
class Hand:
    """One seat's tickets: bought in the open window, locked and undecided, and sold since the last card."""

    standing: tuple[Ticket, ...] = ()
    riding: tuple[Ticket, ...] = ()
    cashed: tuple[Ticket, ...] = ()

    @property
    def reserved(self) -> int:
        return sum([ticket.stake for ticket in self.standing + self.riding])

    @property
    def cashed_gain(self) -> int:
        return sum(ticket.gain for ticket in self.cashed) if self.cashed else 0


@dataclass(frozen=True, slots=True)
class Round:
    """A locked window: its tickets as bought, cash-outs since the card before, and what its card decided."""

    window: int
    board: Board
    bought: tuple[Ticket, ...]
    cashed: tuple[Ticket, ...]
    decided: tuple[Ticket, ...] = ()


@dataclass(frozen=True, slots=True)
class Tickets:
    """`board` is the latest one posted. Play reads only the last of `rounds`."""

    table: Table
    board: Board
    hands: tuple[Hand, ...]
    rounds: tuple[Round, ...] = ()


def start(table: Table) -> Tickets:
    return Tickets(table, post_board(table.id, table.cards), hands=(Hand(),) * table.seats)


def apply(tickets: Tickets, seat: int, command: Command) -> Tickets:
    table = tickets.table
    tables.check_seat(table, seat)
    hand = tickets.hands[seat]
    if isinstance(command, CashOut):
        hand = _cash_out(table, hand, command)
    else:
        tables.check_open(table)
        if not 0 <= command.question < len(tickets.board):
            raise Refusal("unknown_question", "That question isn't on the board.")
        if isinstance(command, BuyTicket):
            hand = _buy(tickets, seat, command)
        else:
            kept = tuple(ticket for ticket in hand.standing if ticket.question != command.question)
            hand = Hand(kept, hand.riding, hand.cashed)
    hands = (*tickets.hands[:seat], hand, *tickets.hands[seat + 1 :])
    return Tickets(table, tickets.board, hands, tickets.rounds)


def lock(tickets: Tickets) -> Tickets:
    table = tables.lock(tickets.table)
    bought = tuple(chain.from_iterable(hand.standing for hand in tickets.hands))
    cashed = tuple(chain.from_iterable(hand.cashed for hand in tickets.hands))
    hands = tuple(Hand((), hand.riding + hand.standing, hand.cashed) for hand in tickets.hands)
    rounds = (*tickets.rounds, Round(table.window, tickets.board, bought, cashed))
    return Tickets(table, tickets.board, hands, rounds)


def turn(tickets: Tickets, card: Card) -> Tickets:
    table = tickets.table
    turned = (*table.cards, card)
    stacks, hands, decided = [], [], []
    for stack, hand in zip(table.stacks, tickets.hands, strict=True):
        moved = [ticket.after(turned) for ticket in hand.riding]
        stacks.append(stack + hand.cashed_gain + sum([ticket.gain for ticket in moved]))
        hands.append(Hand(riding=tuple([ticket for ticket in moved if ticket.status == "open"])))
        decided += [ticket for ticket in moved if ticket.status != "open"]
    table = tables.turn(table, card, tuple(stacks))
    rounds = (*tickets.rounds[:-1], replace(tickets.rounds[-1], decided=tuple(decided)))
    return Tickets(table, tickets.board, tuple(hands), rounds)


def end_review(tickets: Tickets) -> Tickets:
    table = tables.end_review(tickets.table)
    board = tickets.board if table.ended else post_board(table.id, table.cards, tickets.board)
    return Tickets(table, board, tickets.hands, tickets.rounds)


def close(tickets: Tickets) -> Tickets:
    """Stop the table as it was after the last card. Tickets and cash-outs since then count for nothing."""
    table = tickets.table
    rounds = tuple(round_ for round_ in tickets.rounds if round_.window <= len(table.cards))
    hands = []
    for hand in tickets.hands:
        restored = (ticket.uncashed() for ticket in hand.cashed)
        hands.append(Hand(riding=in_order(*restored, *(ticket for ticket in hand.riding if ticket.seen))))
    return Tickets(tables.close(table), rounds[-1].board if rounds else (), tuple(hands), rounds)


def new_ticket(seat: int, window: int, board: Board, command: BuyTicket) -> Ticket:
    question, side, stake = board[command.question], command.side, command.stake
    check_side(side)
    if stake not in STAKES:
        raise Refusal("bad_stake", "A stake is {}, {} or {}.".format(*STAKES))
    if (rung := question.line(side)) is None:
        raise Refusal("no_line", f"There is no line on {side.upper()} for that question.")
    return Ticket(seat, window, command.question, question, side, stake, winnings(stake, rung))


def in_order(*tickets: Ticket) -> tuple[Ticket, ...]:
    return tuple(sorted(tickets, key=lambda ticket: (ticket.window, ticket.question)))


def _buy(tickets: Tickets, seat: int, command: BuyTicket) -> Hand:
    table, hand = tickets.table, tickets.hands[seat]
    ticket = new_ticket(seat, table.window, tickets.board, command)
    free = table.stacks[seat] + hand.cashed_gain - hand.reserved
    others = []
    for held in hand.standing:
        if held.question != command.question:
            others.append(held)
        else:
            free += held.stake
    if ticket.stake > free:
        raise Refusal("over_stack", f"You have {free:,} tokens free, which isn't enough for that stake.")
    return Hand(in_order(*others, ticket), hand.riding, hand.cashed)


def _cash_out(table: Table, hand: Hand, command: CashOut) -> Hand:
    def named(tickets: tuple[Ticket, ...]) -> Ticket | None:
        wanted = (command.window, command.question)
        return next((ticket for ticket in tickets if (ticket.window, ticket.question) == wanted), None)

    if table.ended:
        raise Refusal("not_open", "This table has ended.")
    if table.phase == "locked":
        raise Refusal("not_open", "Cash-outs pause between the lock and its card.")
    if named(hand.cashed):
        return hand
    if named(hand.standing):
        raise Refusal(
            "too_early", "A ticket can be cashed out once it has seen a card. You can still cancel it."
        )
    if (ticket := named(hand.riding)) is None:
        raise Refusal("not_riding", "You have no such ticket riding. It may have settled already.")
    riding = tuple(other for other in hand.riding if other is not ticket)
    cashed = ticket.cashed_for(ticket.cash_out_amount(table.cards))
    return Hand(hand.standing, riding, in_order(*hand.cashed, cashed))
