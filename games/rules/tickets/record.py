"""An ended table of Tickets as a record, and a record played through the rules again."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

from games.rules.polyzoa import record as shared
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.deck import BOOKS, Book, Card, Side
from games.rules.polyzoa.proof import shuffle
from games.rules.polyzoa.record import Replay, Stages
from games.rules.polyzoa.table import WINDOWS, Table
from games.rules.records import Discrepancy, Many, Record, blaming, expect, read
from games.rules.tickets import play
from games.rules.tickets.board import BOARD_SIZE, Board, Question, opening_chance, price
from games.rules.tickets.play import MAX_PLAYERS, MIN_PLAYERS, Round, Tickets
from games.rules.tickets.ticket import BuyTicket, CashOut


@dataclass(frozen=True)
class _Question:
    any_of: Many[Book]
    at_least: int
    within: int
    yes: int | None
    no: int | None


@dataclass(frozen=True)
class _Ticket:
    seat: int
    question: int
    side: Side
    stake: int


@dataclass(frozen=True)
class _CashOut:
    seat: int
    window: int
    question: int
    amount: int


@dataclass(frozen=True)
class _Window:
    board: Many[_Question]
    tickets: Many[_Ticket]
    cash_outs: Many[_CashOut]
    card: Card


@dataclass(frozen=True)
class _Body:
    sage: int
    windows: Many[_Window]


def build(tickets: Tickets, names: Sequence[str]) -> Record:
    return shared.describe("tickets", tickets.table, names, map(describe_round, tickets.rounds))


def check(record: Record) -> Iterator[str]:
    """Yield a sentence for each check passed, and raise `Discrepancy` at the first that fails."""
    yield from _play_through(record)


def replay(record: Record) -> Replay[Tickets]:
    """The table at each stage of each window. Raises `Discrepancy` if the record doesn't verify."""
    return shared.outcome(_play_through(record))


def restore(record: Record) -> Tickets:
    return replay(record).end


def describe_board(board: Board) -> list[Record]:
    return [
        {"any_of": list(q.any_of), "at_least": q.at_least, "within": q.within, "yes": q.yes, "no": q.no}
        for q in board
    ]


def describe_round(round_: Round) -> Record:
    """A window of the record, apart from its card."""
    return {
        "board": describe_board(round_.board),
        "tickets": [
            {"seat": t.seat, "question": t.question, "side": t.side, "stake": t.stake} for t in round_.bought
        ],
        "cash_outs": [
            {"seat": t.seat, "window": t.window, "question": t.question, "amount": t.returned}
            for t in round_.cashed
        ],
    }


def _play_through(record: Record) -> Generator[str, None, Replay[Tickets]]:
    heading = shared.read_heading(record, "tickets", range(MIN_PLAYERS + 1, MAX_PLAYERS + 2))
    body = read(_Body, record)
    if not 0 <= body.sage < len(heading.seats):
        raise Discrepancy("sage isn't one of the seats")
    table = yield from shared.check_proof(heading, TICKETS_LIMITS, body.sage)
    tickets = start = replace(play.start(table), board=())
    deck = shuffle(heading.proof.seed)
    stages = []
    for number, window in enumerate(body.windows, start=1):
        shared.check_card(tickets.table, number, window.card, deck)
        opened = tickets if number == 1 else play.end_review(tickets)
        opened = replace(opened, board=_check_board(opened.table, window.board))
        standing = _buy(_cash_out(opened, window.cash_outs), window.tickets)
        locked = play.lock(standing)
        tickets = play.turn(locked, window.card)
        stages.append(Stages(standing, locked, tickets))
    yield "Every card came in the order that the seed gives."
    yield "Every line is the one that the exact odds give."
    yield f"Every ticket was legal ({sum(len(window.tickets) for window in body.windows):,} in all)."
    yield f"Every cash-out paid its due ({sum(len(window.cash_outs) for window in body.windows):,} in all)."
    table = yield from shared.check_result(heading, tickets.table)
    return Replay(start, tuple(stages), replace(tickets, table=table))


def _check_board(table: Table, recorded: Sequence[_Question]) -> Board:
    if len(recorded) > BOARD_SIZE:
        raise Discrepancy(f"window {table.window} has more than {BOARD_SIZE} questions")
    return tuple(
        _check_question(table, question, f"window {table.window}, question {index}")
        for index, question in enumerate(recorded)
    )


def _check_question(table: Table, recorded: _Question, where: str) -> Question:
    if not 1 <= len(recorded.any_of) <= len(BOOKS) or not set(recorded.any_of) <= set(BOOKS):
        raise Discrepancy(f"{where}: any_of isn't a list of books")
    if not 1 <= recorded.at_least <= recorded.within:
        raise Discrepancy(f"{where}: at_least must be from 1 to within")
    if len(table.cards) + recorded.within > WINDOWS:
        raise Discrepancy(f"{where} covers card {WINDOWS + 1}")
    question = price((recorded.any_of, recorded.at_least, recorded.within), table.cards)
    if opening_chance(question, "yes", table.cards) in (0, 1):
        raise Discrepancy(f"{where} is certain")
    expect(f"{where}'s yes line", recorded.yes, question.yes)
    expect(f"{where}'s no line", recorded.no, question.no)
    return question


def _cash_out(tickets: Tickets, cash_outs: Sequence[_CashOut]) -> Tickets:
    for index, sale in enumerate(cash_outs):
        where = f"window {tickets.table.window}, cash-out {index}"
        with blaming(where):
            after = play.apply(tickets, sale.seat, CashOut(sale.window, sale.question))
        before, hand = tickets.hands[sale.seat], after.hands[sale.seat]
        if hand == before:
            raise Discrepancy(f"{where}: that ticket was already cashed out")
        returned = hand.cashed_gain - before.cashed_gain + before.reserved - hand.reserved
        expect(f"{where}'s amount", sale.amount, returned)
        tickets = after
    return tickets


def _buy(tickets: Tickets, bought: Sequence[_Ticket]) -> Tickets:
    held = set()
    for index, ticket in enumerate(bought):
        where = f"window {tickets.table.window}, ticket {index}"
        with blaming(where):
            tickets = play.apply(tickets, ticket.seat, BuyTicket(ticket.question, ticket.side, ticket.stake))
        if (ticket.seat, ticket.question) in held:
            raise Discrepancy(f"{where}: seat {ticket.seat} has two tickets on question {ticket.question}")
        held.add((ticket.seat, ticket.question))
    return tickets
