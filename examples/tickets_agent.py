from games.client import BuyTicket, TicketsView
from games.rules.polyzoa.deck import SIDES
from games.rules.tickets.board import opening_chance
from games.rules.tickets.odds import edge

STAKE = 250


def strategy(view: TicketsView) -> list[BuyTicket]:
    """Count the deck, and buy each question whose line is better than fair."""
    tickets = []
    for index, question in enumerate(view.board):
        for side in SIDES:
            line = question.line(side)
            if line and edge(opening_chance(question, side, view.cards), line) > 0:
                tickets.append(BuyTicket(index, side, STAKE))
                break
    return tickets[: view.free // STAKE]
