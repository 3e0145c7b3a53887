"""Moves a game of Tickets between its rows and the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from games.bots.tickets import STRATEGIES
from games.polyzoa import models
from games.polyzoa.tables import Stored
from games.polyzoa.variant import Variant
from games.rooms.memory import cached_forever
from games.rooms.models import Room
from games.rooms.statements import execute, fetch, placeholders
from games.rules.polyzoa.analysis import HouseResult, Trip
from games.rules.polyzoa.deck import Card, Cards, Side
from games.rules.polyzoa.table import Table
from games.rules.records import Record
from games.rules.tickets import analysis, play, record
from games.rules.tickets.board import Board, post_board
from games.rules.tickets.play import SAGE_NAME, Hand, Round, Tickets
from games.rules.tickets.ticket import Command, Ticket
from games.rules.tickets.view import TicketsView, view

SAGE = "sage"
# It names the windows, because with a join PostgreSQL may choose to read every table's tickets first.
_TICKETS_SINCE = """
    SELECT window_id, seat, question, side, stake, status, gain, ended_in FROM polyzoa_ticket
    WHERE window_id IN ({keys}) AND (ended_in IS NULL OR ended_in >= %s)
"""
_SAVE_TICKETS = """
    INSERT INTO polyzoa_ticket (window_id, seat, question, side, stake, status, gain, ended_in) VALUES {rows}
    ON CONFLICT (window_id, seat, question) DO UPDATE SET side = excluded.side, stake = excluded.stake,
        status = excluded.status, gain = excluded.gain, ended_in = excluded.ended_in
"""


class _Row(NamedTuple):
    window: int
    seat: int
    question: int
    side: Side
    stake: int
    status: str
    gain: int
    ended_in: int | None


@dataclass(frozen=True, slots=True)
class _Held:
    """A ticket as it was bought, and as it is now."""

    bought: Ticket
    now: Ticket
    ended_in: int | None


class TicketsVariant(Variant[Tickets]):
    strategies = STRATEGIES

    def house_bots(self, room: Room) -> Mapping[str, str]:
        return {SAGE: SAGE_NAME}

    def restore(self, stored: Stored, *, whole: bool = False) -> Tickets:
        table, windows = stored.table, stored.locked_windows(whole)
        boards, held = _read(stored, _tickets_since(stored, windows.start, range(table.seats)), windows)
        rounds = tuple(_round(window, boards[window], held) for window in windows)
        return Tickets(table, boards.get(table.window, ()), _hands(table, held), rounds)

    def view(self, state: Tickets, seat: int | None) -> TicketsView:
        return view(state, seat)

    def act(self, stored: Stored, seat: int, commands: Sequence[Command]) -> None:
        table = stored.table
        coming = len(table.cards) + 1
        boards, held = _read(stored, _tickets_since(stored, coming, range(seat, seat + 1)))
        tickets = Tickets(table, boards[table.window], _hands(table, held))
        before = tickets.hands[seat]
        for command in commands:
            tickets = play.apply(tickets, seat, command)
        after = tickets.hands[seat]
        kept = {ticket.question for ticket in after.standing}
        if cancelled := [ticket.question for ticket in before.standing if ticket.question not in kept]:
            models.Ticket.objects.filter(
                window=stored.key(coming), seat=seat, question__in=cancelled
            ).delete()
        unchanged = before.standing + before.cashed
        _write(stored, (ticket for ticket in after.standing + after.cashed if ticket not in unchanged))

    def post_board(self, stored: Stored, drawn_from: str) -> list[Record]:
        table = stored.table
        previous = _boards(stored, {table.window - 1}).get(table.window - 1, ())
        return record.describe_board(post_board(drawn_from, table.cards, previous))

    def lock(self, stored: Stored) -> tuple[Table, Record]:
        locked = play.lock(self.restore(stored))
        return locked.table, record.describe_round(locked.rounds[-1])

    def settle(self, stored: Stored, card: Card) -> Table:
        turned = play.turn(self.restore(stored), card)
        _write(stored, turned.rounds[-1].decided)
        return turned.table

    def undo_since_last_card(self, stored: Stored) -> None:
        cashed = models.Ticket.objects.filter(window__table=stored.row, ended_in__gt=len(stored.table.cards))
        cashed.update(status=models.Ticket.Status.OPEN, gain=0, ended_in=None)

    def house_result(self, whole: Tickets) -> HouseResult:
        return analysis.house_result(whole)

    def trip(self, whole: Tickets) -> Trip:
        return analysis.trip(whole)


def _write(stored: Stored, tickets: Iterable[Ticket]) -> None:
    coming = len(stored.table.cards) + 1
    rows = [
        (
            *(stored.key(ticket.window), ticket.seat, ticket.question, ticket.side, ticket.stake),
            *(ticket.status, ticket.gain, None if ticket.status == "open" else coming),
        )
        for ticket in tickets
    ]
    if rows:
        places = ", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s)"] * len(rows))
        execute(_SAVE_TICKETS.format(rows=places), *chain.from_iterable(rows))


def _tickets_since(stored: Stored, window: int, seats: range) -> list[_Row]:
    """These seats' tickets that are undecided, or that ended in this window or later."""
    numbers = {stored.key(number): number for number in range(1, stored.table.window + 1)}
    if not numbers:
        return []
    found = fetch(_TICKETS_SINCE.format(keys=placeholders(numbers)), *numbers, window)
    rows = (_Row(numbers[key], seat, *rest) for key, seat, *rest in found if seat in seats)
    return sorted(rows, key=attrgetter("seat", "window", "question"))


def _read(
    stored: Stored, rows: Sequence[_Row], windows: Iterable[int] = ()
) -> tuple[dict[int, Board], list[_Held]]:
    """The tickets in these rows, and the boards of their windows, of `windows` and of the latest."""
    cards = stored.table.cards
    boards = _boards(stored, {stored.table.window, *windows, *(row.window for row in rows)})
    held = []
    for row in rows:
        window = row.window
        bought = ticket = record.restore_ticket(
            boards[window], row.seat, window, row.question, row.side, row.stake
        )
        cashed = row.status == models.Ticket.Status.CASHED_OUT
        last_seen = len(cards) if row.ended_in is None else row.ended_in - cashed
        for turned in range(window, last_seen + 1):
            ticket = ticket.after(cards[:turned])
        held.append(
            _Held(bought, ticket.cashed_for(row.stake + row.gain) if cashed else ticket, row.ended_in)
        )
    return boards, held


def _boards(stored: Stored, windows: set[int]) -> dict[int, Board]:
    return {
        window: _board(stored.key(window), stored.table.cards[: window - 1]) for window in windows if window
    }


@cached_forever
def _board(key: str, turned: Cards) -> Board:
    """A board follows from its table and the turned cards, so it would be the same after a rollback."""
    return record.restore_board(models.Window.objects.values_list("board", flat=True).get(pk=key))


def _hands(table: Table, held: Sequence[_Held]) -> tuple[Hand, ...]:
    open_window = table.window if table.phase == "window" else None
    hands = []
    for seat in range(table.seats):
        mine = [one for one in held if one.now.seat == seat]
        undecided = [one.now for one in mine if one.ended_in is None]
        hands.append(
            Hand(
                standing=tuple(ticket for ticket in undecided if ticket.window == open_window),
                riding=tuple(ticket for ticket in undecided if ticket.window != open_window),
                cashed=tuple(one.now for one in mine if one.ended_in == len(table.cards) + 1),
            )
        )
    return tuple(hands)


def _round(window: int, board: Board, held: Sequence[_Held]) -> Round:
    ended = [one.now for one in held if one.ended_in == window]
    return Round(
        window,
        board,
        bought=tuple(one.bought for one in held if one.bought.window == window),
        cashed=tuple(ticket for ticket in ended if ticket.status == "cashed_out"),
        decided=tuple(ticket for ticket in ended if ticket.status != "cashed_out"),
    )
