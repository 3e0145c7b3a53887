"""A decision from a real table, as a puzzle."""

from games.coach.grades import Decision
from games.polyzoa.training import cash_outs, lines, worth
from games.rules.books.play import Books
from games.rules.tickets.play import Tickets
from games.training.parts import Replayed


def replay_trade(books: Books, seat: int, decision: Decision) -> Replayed | None:
    """Asks the worth of a book on which the seat paid too much."""
    if decision.habit not in ("overpaid", "paid_spread", "traded_alone"):
        return None
    window = int(decision.step)
    side = next(
        fill.order.side
        for fill in books.clearings[window - 1].fills
        if fill.filled and (fill.order.seat, fill.order.book) == (seat, decision.subject)
    )
    turned = books.table.cards[: window - 1]
    # The house's price is two ticks from fair value, and must not pass for right.
    return worth.BookWorth(), worth.Puzzle(turned, decision.subject, side, tolerance=1, shows_deck=False)


def replay_ticket(tickets: Tickets, seat: int, decision: Decision) -> Replayed | None:
    window = int(decision.step)
    played, turned = tickets.rounds[window - 1], tickets.table.cards[: window - 1]
    if decision.kind == "cash_out":
        sold = next(
            ticket
            for ticket in played.cashed
            if ticket.seat == seat and f"{ticket.window}-{ticket.question}" == decision.subject
        )
        return cash_outs.CashOutOrRide(), cash_outs.Puzzle(turned, sold.uncashed(), offer=sold.returned)
    # The puzzle asks for a side and not a stake, and this player had the side right.
    if decision.habit == "small_stake":
        return None
    return lines.BestLine(), lines.Puzzle(turned, (played.board[int(decision.subject)],))
