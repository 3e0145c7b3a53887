"""An ended table of Tickets as a record. `restore` takes a record at its word, and `check` tests it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter

from games.rules.polyzoa import record as shared
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.deck import BOOKS, Book, Card, Cards, Side
from games.rules.polyzoa.proof import shuffle
from games.rules.polyzoa.table import WINDOWS, Table
from games.rules.records import Discrepancy, Many, Record, blaming, expect, read
from games.rules.tickets import play
from games.rules.tickets.board import BOARD_SIZE, Board, Question, opening_chance, price
from games.rules.tickets.odds import winnings
from games.rules.tickets.play import MAX_PLAYERS, MIN_PLAYERS, Hand, Round, Tickets
from games.rules.tickets.ticket import BuyTicket, CashOut, Ticket
from games.rules.tickets.wording import ask

# What tells one ticket from every other at its table.
_name = attrgetter("seat", "window", "question")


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


def restore(record: Record) -> Tickets:
    """The table as it ended, with the lines and cash-outs that it had, whatever today's rules would give."""
    cards = tuple(window["card"] for window in record["windows"])
    seats = range(len(record["seats"]))
    rounds, hands = restore_rounds(record["windows"], len(seats))
    gains = [
        tuple(
            sum(each.gain for each in round_.cashed + round_.decided if each.seat == seat) for seat in seats
        )
        for round_ in rounds
    ]
    table = shared.restore_table(record, TICKETS_LIMITS, cards, gains, record["sage"])
    return Tickets(table, rounds[-1].board if rounds else (), hands, rounds)


def restore_rounds(windows: Sequence[Record], seats: int) -> tuple[tuple[Round, ...], tuple[Hand, ...]]:
    """These windows, each with its card, and what each seat had riding after the last."""
    cards = tuple(window["card"] for window in windows)
    rounds: list[Round] = []
    riding: tuple[Ticket, ...] = ()
    for number, window in enumerate(windows, start=1):
        rounds.append(_restore_round(window, cards[:number], riding))
        riding = riding_after(rounds, cards)
    hands = (Hand(riding=tuple(each for each in riding if each.seat == seat)) for seat in range(seats))
    return tuple(rounds), tuple(hands)


def restore_board(posted: Sequence[Record]) -> Board:
    """The reverse of `describe_board`."""
    forms = [(tuple(each["any_of"]), each["at_least"], each["within"]) for each in posted]
    return tuple(
        Question(*form, each["yes"], each["no"], ask(*form)) for form, each in zip(forms, posted, strict=True)
    )


def restore_ticket(board: Board, seat: int, window: int, question: int, side: Side, stake: int) -> Ticket:
    """A ticket as it was bought, at the line that its board showed."""
    line = board[question].line(side)
    assert line is not None
    return Ticket(seat, window, question, board[question], side, stake, winnings(stake, line))


def riding_after(rounds: Sequence[Round], cards: Cards) -> tuple[Ticket, ...]:
    """The tickets, by seat, that were still undecided once the last of these rounds had seen its card."""
    ended = {_name(ticket) for round_ in rounds for ticket in round_.cashed + round_.decided}
    riding = []
    for ticket in (each for round_ in rounds for each in round_.bought if _name(each) not in ended):
        moved = ticket
        for turned in range(ticket.window, len(rounds) + 1):
            moved = moved.after(cards[:turned])
        riding.append(moved)
    return tuple(sorted(riding, key=_name))


def _restore_round(window: Record, turned: Cards, riding: Sequence[Ticket]) -> Round:
    number, board = len(turned), restore_board(window["board"])
    bought = [
        restore_ticket(board, each["seat"], number, each["question"], each["side"], each["stake"])
        for each in sorted(window["tickets"], key=itemgetter("seat", "question"))
    ]
    sold = {(each["seat"], each["window"], each["question"]): each["amount"] for each in window["cash_outs"]}
    cashed = [each.cashed_for(sold[_name(each)]) for each in riding if _name(each) in sold]
    moved = [each.after(turned) for each in sorted([*riding, *bought], key=_name) if _name(each) not in sold]
    decided = tuple(each for each in moved if each.status != "open")
    return Round(number, board, tuple(bought), tuple(cashed), decided)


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


def check(record: Record) -> Iterator[str]:
    """Yield a sentence for each check passed, and raise `Discrepancy` at the first that fails."""
    heading = shared.read_heading(record, "tickets", range(MIN_PLAYERS + 1, MAX_PLAYERS + 2))
    body = read(_Body, record)
    if not 0 <= body.sage < len(heading.seats):
        raise Discrepancy("sage isn't one of the seats")
    table = yield from shared.check_proof(heading, TICKETS_LIMITS, body.sage)
    tickets = replace(play.start(table), board=())
    deck = shuffle(heading.proof.seed)
    for number, window in enumerate(body.windows, start=1):
        shared.check_card(tickets.table, number, window.card, deck)
        opened = tickets if number == 1 else play.end_review(tickets)
        opened = replace(opened, board=_check_board(opened.table, window.board))
        standing = _buy(_cash_out(opened, window.cash_outs), window.tickets)
        tickets = play.turn(play.lock(standing), window.card)
    yield "Every card came in the order that the seed gives."
    yield "Every line is the one that the exact odds give."
    yield f"Every ticket was legal ({sum(len(window.tickets) for window in body.windows):,} in all)."
    yield f"Every cash-out paid its due ({sum(len(window.cash_outs) for window in body.windows):,} in all)."
    yield from shared.check_result(heading, tickets.table)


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
