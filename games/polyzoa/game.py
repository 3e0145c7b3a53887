"""Plugs Books and Tickets into rooms. One room is one table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from games.bots import books as books_bots
from games.bots import tickets as tickets_bots
from games.offline.built_in import BOOKS, TICKETS
from games.polyzoa import flow, waiting
from games.polyzoa.models import Table
from games.polyzoa.screens import books as books_screen
from games.polyzoa.screens import tickets as tickets_screen
from games.polyzoa.variant import SAGE, SPARRING_BOTS, State, Variant
from games.rooms import phases, rematch, states
from games.rooms.models import Audience, Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rooms.play import Play
from games.rules.books import analysis as books_analysis
from games.rules.books import play as books
from games.rules.books import record as books_record
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.play import Books
from games.rules.polyzoa import table as tables
from games.rules.polyzoa.deck import Book, Side
from games.rules.polyzoa.proof import SendEntropy
from games.rules.records import Record
from games.rules.refusal import Refusal
from games.rules.room import RoomView
from games.rules.tickets import analysis as tickets_analysis
from games.rules.tickets import play as tickets
from games.rules.tickets import record as tickets_record
from games.rules.tickets.board import post_board
from games.rules.tickets.play import Hand, Tickets
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut


@dataclass(frozen=True, slots=True)
class SwitchOrder:
    """Place this order instead of mine on the book's other side. If it is refused, the old one stands."""

    book: Book
    side: Side
    price: int
    quantity: int
    type: Literal["switch_order"] = "switch_order"


class TableGame(Variant[State]):
    clock_seconds = tables.WINDOW_SECONDS
    requests = (SendEntropy,)

    def set_up(self, room: Room, now: datetime) -> None:
        waiting.create_table(room, now)

    def seats_changed(self, room: Room, now: datetime) -> None:
        if room.stage == Stage.WAITING:
            waiting.seats_changed(room, now)
            rematch.refresh_offer(room)

    def start(self, room: Room, now: datetime) -> None:
        if not room.seated():
            raise Refusal("not_enough_players", "Nobody is seated.")
        flow.start(self, room, now)

    def handle(self, room: Room, seat: Seat, request: SendEntropy, now: datetime) -> None:
        waiting.take_entropy(room, seat, request.entropy, now)

    def step(self, room: Room, now: datetime) -> None:
        if room.stage == Stage.LOCKED and mode_of(room).hold(room, now):
            return
        if room.stage != Stage.WAITING:
            _STEPS[room.stage](self, room, states.play_in(room), now)
        elif room.seated():
            self.start(room, now)
        elif not mode_of(room).waits_for_players:
            self.close(room, now)
            phases.end(room, now)
        else:
            phases.wait(room, now)

    def has_quick_step(self, room: Room) -> bool:
        """The start and the end are slow, and would keep other tables waiting for their cards."""
        return room.stage != Stage.WAITING and len(states.play_in(room).state.table.cards) < tables.WINDOWS

    def close(self, room: Room, now: datetime) -> None:
        if room.stage == Stage.WAITING:
            waiting.discard_table(room)
        else:
            flow.close(self, room, now)

    def at_rest(self, room: Room) -> Play[State] | None:
        """The table as it ended or, before the start, with whoever is seated now."""
        if room.stage != Stage.WAITING and (game := room.finished_games.with_players().first()):
            state = self.as_recorded(game.record)
            lineup = tuple(player.pk for player in game.players)
            return Play(state, lineup, notices=_notices(state.table) + rematch.notices(room))
        if not (row := Table.objects.filter(room=room).first()):
            return None
        sent = dict(row.participants.values_list("player_id", "entropy"))
        lineup = tuple(seat.player_id for seat in room.seated())
        table = flow.new_table(row, tuple(sent.get(pk, "") for pk in lineup))
        return Play(self.before_play(replace(table, phase="waiting")), lineup)


class BooksGame(TableGame[Books]):
    key = "books"
    is_poor_alone = True
    title = "Polyzoa Books"
    tagline = "Nineteen cards, one at a time. Trade the next one with the table, or with the house."
    picture = "img/previews/books.jpg"
    position = 2
    min_seats = books.MIN_SEATS
    max_seats = books.MAX_SEATS
    rules = BOOKS.rules
    state_type = Books
    moves = (PlaceOrder, CancelOrder, SwitchOrder)
    strategies = books_bots.STRATEGIES

    as_recorded = staticmethod(books_record.restore)
    before_play = staticmethod(books.start)
    house_result = staticmethod(books_analysis.house_result)
    trip = staticmethod(books_analysis.trip)

    def house_bots(self, room: Room) -> Mapping[str, str]:
        """People never share a table with bots."""
        return mode_of(room).bots(room, SPARRING_BOTS) if room.audience == Audience.AGENTS else {}

    def apply(self, state: Books, seat: int, move: PlaceOrder | CancelOrder | SwitchOrder) -> Books:
        if isinstance(move, SwitchOrder):
            state = super().apply(state, seat, CancelOrder(move.book, "no" if move.side == "yes" else "yes"))
            move = PlaceOrder(move.book, move.side, move.price, move.quantity)
        return super().apply(state, seat, move)

    def lock(self, state: Books) -> tuple[Books, Record]:
        locked: Books = self.rules.close_turn(replace(state, clearings=()))
        return locked, books_record.describe_clearing(locked.clearings[-1])

    def screen(self, view: RoomView[Any]) -> dict[str, Any]:
        return books_screen.context(view)


class TicketsGame(TableGame[Tickets]):
    key = "tickets"
    title = "Polyzoa Tickets"
    tagline = "Four questions, one tap. Count the deck, spot the generous line, and beat Sage."
    picture = "img/previews/tickets.jpg"
    position = 3
    min_seats = tickets.MIN_PLAYERS
    max_seats = tickets.MAX_PLAYERS
    rules = TICKETS.rules
    state_type = Tickets
    moves = (BuyTicket, CancelTicket, CashOut)
    strategies = tickets_bots.STRATEGIES
    always_when_ready = True

    as_recorded = staticmethod(tickets_record.restore)
    house_result = staticmethod(tickets_analysis.house_result)
    trip = staticmethod(tickets_analysis.trip)

    def house_bots(self, room: Room) -> Mapping[str, str]:
        return {SAGE: tickets.SAGE_NAME}

    def before_play(self, table: tables.Table) -> Tickets:
        return Tickets(table, board=(), hands=(Hand(),) * table.seats)

    def with_board(self, opened: Tickets, before: Tickets, drawn_from: str) -> Tickets:
        if opened.board and drawn_from == opened.table.id:
            return opened  # The rules have posted it.
        return replace(opened, board=post_board(drawn_from, opened.table.cards, before.board))

    def lock(self, state: Tickets) -> tuple[Tickets, Record]:
        locked: Tickets = self.rules.close_turn(replace(state, rounds=()))
        return locked, tickets_record.describe_round(locked.rounds[-1])

    def screen(self, view: RoomView[Any]) -> dict[str, Any]:
        return tickets_screen.context(view)


_STEPS = {
    Stage.OPEN.value: flow.lock_window,
    Stage.LOCKED.value: flow.turn_card,
    Stage.REVIEW.value: flow.end_review,
}


def _notices(table: tables.Table) -> tuple[str, ...]:
    if table.phase == "closed":
        return (
            "This table was closed early, so nobody is placed. The stacks are those after the last card.",
        )
    if table.phase != "void":
        return ()
    limits = table.limits
    loss = f"{limits.card:,} on one card" if "card" in table.tripped else f"{limits.table:,} over the table"
    return (
        f"The house lost more than {loss}, which trips its circuit breaker and makes the table void. "
        "Luck alone can do that. Nobody is placed, and the stacks are unofficial.",
    )
