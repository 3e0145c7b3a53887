"""The course of a table: window, lock, card, review, 18 times over, and then the last card.

A table never holds the deck. Whoever deals hands it one card at a time.
"""

from dataclasses import dataclass, replace
from typing import Literal

from games.rules.polyzoa.breakers import Breaker, Limits, Stacks, house_loss, tripped
from games.rules.polyzoa.deck import DECK_SIZE, Card, Cards, possible_cards
from games.rules.polyzoa.proof import Proof, reveal
from games.rules.refusal import Refusal

STARTING_STACK = 10_000
WINDOWS = DECK_SIZE - 1
WINDOW_SECONDS = 25
REVIEW_SECONDS = 6

Ending = Literal["finished", "void", "closed"]
Phase = Literal["waiting", "window", "locked", "review", "finished", "void", "closed"]
ENDINGS: tuple[Ending, ...] = ("finished", "void", "closed")


@dataclass(frozen=True, slots=True)
class Table:
    """`history` holds the stacks at the start and after each card. `sage` is Sage's seat, in Tickets."""

    id: str
    proof: Proof
    limits: Limits
    sage: int | None
    history: tuple[Stacks, ...]
    cards: Cards = ()
    phase: Phase = "window"

    @property
    def stacks(self) -> Stacks:
        return self.history[-1]

    @property
    def seats(self) -> int:
        return len(self.history[0])

    @property
    def window(self) -> int:
        """The window that is open or locked, or else the last one settled."""
        turned = len(self.cards)
        return turned + 1 if self.phase in ("window", "locked") else min(turned, WINDOWS)

    @property
    def ended(self) -> bool:
        return self.phase in ENDINGS

    @property
    def places(self) -> tuple[int, ...] | None:
        """Equal stacks share a place: 1, 1, 3. Only a finished table has places."""
        if self.phase != "finished":
            return None
        return tuple(1 + sum(other > stack for other in self.stacks) for stack in self.stacks)

    @property
    def tripped(self) -> tuple[Breaker, ...]:
        return tripped(self.limits, self.history, self.sage) if self.phase == "void" else ()

    @property
    def house_result(self) -> int:
        return -house_loss(self.history[0], self.stacks, self.sage)


def new_table(table_id: str, proof: Proof, limits: Limits, sage: int | None = None) -> Table:
    return Table(table_id, proof, limits, sage, history=((STARTING_STACK,) * len(proof.entropy),))


def check_seat(table: Table, seat: int) -> None:
    if not 0 <= seat < table.seats:
        raise Refusal("not_dealt_in", "You don't have a seat at this table.")


def check_open(table: Table) -> None:
    if table.phase == "window":
        return
    if table.phase == "waiting":
        raise Refusal("not_open", "This table hasn't started.")
    if table.ended:
        raise Refusal("not_open", "This table has ended.")
    raise Refusal("not_open", "That window has locked. The next one opens after the card.")


def lock(table: Table) -> Table:
    _require(table, "window")
    return replace(table, phase="locked")


def turn(table: Table, card: Card, stacks: Stacks) -> Table:
    """Show a card, with the stacks that it leads to, and check the breakers."""
    _require(table, "locked")
    history = (*table.history, stacks)
    phase: Phase = "void" if tripped(table.limits, history, table.sage) else "review"
    return replace(table, history=history, cards=(*table.cards, card), phase=phase)


def end_review(table: Table) -> Table:
    """Open the next window or, after the last, show the one card left and finish."""
    _require(table, "review")
    if len(table.cards) < WINDOWS:
        return replace(table, phase="window")
    cards = (*table.cards, *possible_cards(table.cards))
    return replace(table, history=(*table.history, table.stacks), cards=cards, phase="finished")


def close(table: Table) -> Table:
    _require(table, "window", "locked", "review")
    return replace(table, phase="closed")


def with_secret(table: Table, secret: str) -> Table:
    _require(table, *ENDINGS)
    return replace(table, proof=reveal(table.proof, secret))


def _require(table: Table, *phases: Phase) -> None:
    if table.phase not in phases:
        raise ValueError(f"The table's phase is {table.phase}, not {' or '.join(phases)}.")
