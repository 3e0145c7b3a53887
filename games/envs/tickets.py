"""Tickets as numbers. The chances are counted from the cards turned, as any player may count them."""

from collections.abc import Iterator, Sequence

from games.envs.encoding import TABLE_FEATURES, Encoding, table_features
from games.rules.polyzoa.deck import SIDES
from games.rules.tickets.board import BOARD_SIZE, opening_chance
from games.rules.tickets.odds import RUNGS, WIDEST_EDGE, edge
from games.rules.tickets.ticket import STAKES, BuyTicket, CashOut, Command
from games.rules.tickets.view import Riding, TicketsView

MOST_CARDS = 4
# A riding ticket's slot is given by how many windows ago it was bought, and by its question there.
SLOTS = [(age, question) for age in range(1, MOST_CARDS) for question in range(BOARD_SIZE)]
FEATURES_A_QUESTION = 7
FEATURES_A_SLOT = 3
LARGE_RETURN = 5 * STAKES[-1]
CASH_OUT_ABOVE = 0.5


def features(view: TicketsView) -> Iterator[float]:
    yield from table_features(view, view.sage)
    # The last board of an ended table was priced on cards that have since turned.
    board = view.board if view.phase == "window" else ()
    for question in board:
        yield 1
        yield question.within / MOST_CARDS
        yield float(opening_chance(question, "yes", view.cards))
        for side in SIDES:
            line = question.line(side)
            yield (line or 0) / RUNGS[-1]
            yield float(edge(opening_chance(question, side, view.cards), line) / WIDEST_EDGE) if line else 0
    yield from [0] * (FEATURES_A_QUESTION * (BOARD_SIZE - len(board)))
    for riding in _slots(view):
        if riding:
            yield riding.ticket.stake / STAKES[-1]
            yield (riding.ticket.stake + riding.ticket.win) / LARGE_RETURN
            yield (riding.cash_out or 0) / LARGE_RETURN
        else:
            yield from [0] * FEATURES_A_SLOT


def decode(view: TicketsView, action: Sequence[float]) -> list[Command]:
    """A number for each question, whose sign is the side and whose size is the stake. Then one a slot."""
    if view.my_tickets:
        return []
    commands: list[Command] = []
    free = view.free
    for riding, wish in zip(_slots(view), action[BOARD_SIZE:], strict=True):
        if riding and riding.cash_out is not None and wish > CASH_OUT_ABOVE:
            commands.append(CashOut(riding.ticket.window, riding.ticket.question))
            free += riding.cash_out
    for index, (question, wish) in enumerate(zip(view.board, action, strict=False)):
        side = SIDES[wish < 0]
        stakes = [stake for stake in STAKES[: round(abs(wish) * len(STAKES))] if stake <= free]
        if stakes and question.line(side):
            commands.append(BuyTicket(index, side, stakes[-1]))
            free -= stakes[-1]
    return commands


def _slots(view: TicketsView) -> list[Riding | None]:
    held = {(view.window - each.ticket.window, each.ticket.question): each for each in view.my_riding}
    return [held.get(slot) for slot in SLOTS]


ENCODING = Encoding(
    TABLE_FEATURES + FEATURES_A_QUESTION * BOARD_SIZE + FEATURES_A_SLOT * len(SLOTS),
    BOARD_SIZE + len(SLOTS),
    features,
    decode,
)
