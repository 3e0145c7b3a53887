"""All that one seat, or a watcher, may know about a table of Tickets: lines, and never odds."""

from dataclasses import dataclass
from typing import Literal

from games.rules.polyzoa.breakers import headroom
from games.rules.polyzoa.deck import possible_cards
from games.rules.polyzoa.table import Table
from games.rules.polyzoa.view import TableView, table_fields
from games.rules.tickets.board import Board
from games.rules.tickets.play import Hand, Tickets, in_order
from games.rules.tickets.ticket import STAKES, Ticket


@dataclass(frozen=True, slots=True)
class Riding:
    """One of my riding tickets, and what it would return now: None when it can't be cashed out."""

    ticket: Ticket
    cash_out: int | None


@dataclass(frozen=True, slots=True)
class TicketsView(TableView):
    """`my_tickets` are those I have bought in the open window. `riding` is everyone's, by seat.

    `cashed` is the cash-outs since the last card. Until the lock, I see only mine, here and in `stacks`.
    `settled` is what the last card decided, with the cash-outs that came before it.
    """

    sage: int | None
    stakes: tuple[int, ...]
    board: Board
    my_tickets: tuple[Ticket, ...]
    my_riding: tuple[Riding, ...]
    riding: tuple[Ticket, ...]
    cashed: tuple[Ticket, ...]
    settled: tuple[Ticket, ...]
    game: Literal["tickets"] = "tickets"


_NO_HAND = Hand()


def view(tickets: Tickets, seat: int | None) -> TicketsView:
    table = tickets.table
    mine = _NO_HAND if seat is None else tickets.hands[seat]
    locked = table.phase == "locked"
    stacks = list(table.stacks)
    riding: tuple[Ticket, ...] = ()
    cashed: tuple[Ticket, ...] = ()
    for owner, hand in enumerate(tickets.hands):
        if not hand.cashed:
            riding += hand.riding
        elif locked or owner == seat:
            riding += hand.riding
            cashed += hand.cashed
            stacks[owner] += hand.cashed_gain
        else:
            riding += in_order(*hand.riding, *(ticket.uncashed() for ticket in hand.cashed))
    can_cash_out = table.phase in ("window", "review")
    reserved = 0 if table.ended else mine.reserved
    last = tickets.rounds[-1] if tickets.rounds and not locked else None
    warning = can_cash_out and seat != table.sage and _could_trip(table, mine)
    return TicketsView(
        **table_fields(table, seat, tuple(stacks), reserved, breaker_warning=warning),
        sage=table.sage,
        stakes=STAKES,
        board=tickets.board,
        my_tickets=mine.standing,
        my_riding=tuple(
            Riding(ticket, ticket.cash_out_amount(table.cards) if can_cash_out else None)
            for ticket in mine.riding
        ),
        riding=riding,
        cashed=cashed,
        settled=last.cashed + last.decided if last else (),
    )


def _could_trip(table: Table, hand: Hand) -> bool:
    held = hand.standing + hand.riding
    room = headroom(table.limits, table.history, table.sage) - hand.cashed_gain
    if sum([ticket.win for ticket in held]) <= room:
        return False
    futures = ((*table.cards, card) for card in possible_cards(table.cards))
    return any(sum(ticket.after(turned).gain for ticket in held) > room for turned in futures)
