"""Plugs Books and Tickets into rooms. One room is one table."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeVar

from games.polyzoa import flow, rematch, tables, waiting
from games.polyzoa.books import BooksVariant
from games.polyzoa.screens import books as books_screen
from games.polyzoa.screens import tickets as tickets_screen
from games.polyzoa.tickets import TicketsVariant
from games.polyzoa.variant import Variant
from games.rooms import phases
from games.rooms.game import Game, Loaded
from games.rooms.models import Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rules.books import play as books
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.polyzoa import table as rules
from games.rules.polyzoa.deck import Book, Side
from games.rules.polyzoa.proof import SendEntropy
from games.rules.polyzoa.view import TableView
from games.rules.refusal import Refusal
from games.rules.room import RoomView
from games.rules.tickets import play as tickets
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class SwitchOrder:
    """Place this order instead of mine on the book's other side. If it is refused, the old one stands."""

    book: Book
    side: Side
    price: int
    quantity: int
    type: Literal["switch_order"] = "switch_order"

    def steps(self) -> list[CancelOrder | PlaceOrder]:
        cancel = CancelOrder(self.book, "no" if self.side == "yes" else "yes")
        return [cancel, PlaceOrder(self.book, self.side, self.price, self.quantity)]


class TableGame(Game[State]):
    variant: Variant[State]
    clock_seconds = rules.WINDOW_SECONDS

    def set_up(self, room: Room, now: datetime) -> None:
        waiting.create_table(room, now)

    def seats_changed(self, room: Room, now: datetime) -> None:
        if room.stage == Stage.WAITING:
            waiting.seats_changed(room, now)
            rematch.refresh_offer(room)

    def start(self, room: Room, now: datetime) -> None:
        if not room.seated():
            raise Refusal("not_enough_players", "Nobody is seated.")
        flow.start(self.variant, room, now)
        rematch.refresh_offer(room)

    def act(self, room: Room, seat: Seat, command: Any, now: datetime) -> None:
        if isinstance(command, SendEntropy):
            waiting.take_entropy(room, seat, command.entropy, now)
        elif room.stage == Stage.WAITING or not (stored := tables.as_it_stands(room)):
            raise Refusal("not_open", "This table hasn't started.")
        else:
            steps = command.steps() if isinstance(command, SwitchOrder) else [command]
            self.variant.act(stored, stored.lineup.index(seat.player_id), steps)

    def step(self, room: Room, now: datetime) -> None:
        if room.stage == Stage.LOCKED and mode_of(room).hold(room, now):
            return
        if room.stage != Stage.WAITING:
            _STEPS[room.stage](self.variant, room, tables.of_room(room), now)
        elif room.seated():
            self.start(room, now)
        elif not mode_of(room).waits_for_players:
            self.close(room, now)
            phases.end(room, now)
        else:
            phases.wait(room, now)

    def close(self, room: Room, now: datetime) -> None:
        stored = tables.of_room(room)
        if room.stage == Stage.WAITING:
            waiting.discard_table(stored.row)
            rematch.refresh_offer(room)
        else:
            flow.close(self.variant, room, stored, now)

    def load(self, room: Room) -> Loaded[State] | None:
        if not (stored := tables.as_it_stands(room)):
            return None
        notices = _notices(stored.table) + rematch.notices(room)
        return Loaded(self.variant.restore(stored), stored.lineup, notices=notices)

    def view(self, state: State, seat: int | None) -> TableView:
        return self.variant.view(state, seat)


class BooksGame(TableGame[books.Books]):
    key = "books"
    title = "Polyzoa Books"
    tagline = "Nineteen cards, one at a time. Trade the next one with the table, or with the house."
    position = 2
    min_seats = books.MIN_SEATS
    max_seats = books.MAX_SEATS
    commands = (SendEntropy, PlaceOrder, CancelOrder, SwitchOrder)
    variant = BooksVariant()

    def screen(self, view: RoomView[Any]) -> dict[str, Any]:
        return books_screen.context(view)


class TicketsGame(TableGame[tickets.Tickets]):
    key = "tickets"
    title = "Polyzoa Tickets"
    tagline = "Four questions, one tap. Count the deck, spot the generous line, and beat Sage."
    position = 3
    min_seats = tickets.MIN_PLAYERS
    max_seats = tickets.MAX_PLAYERS
    commands = (SendEntropy, BuyTicket, CancelTicket, CashOut)
    always_when_ready = True
    variant = TicketsVariant()

    def screen(self, view: RoomView[Any]) -> dict[str, Any]:
        return tickets_screen.context(view)


_STEPS = {
    Stage.OPEN.value: flow.lock_window,
    Stage.LOCKED.value: flow.turn_card,
    Stage.REVIEW.value: flow.end_review,
}


def _notices(table: rules.Table) -> tuple[str, ...]:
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
