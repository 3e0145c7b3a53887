"""An ended table of Tickets, from the house's side. Sage is the house's own, and counts for nothing."""

from fractions import Fraction

from games.rules.polyzoa.analysis import HouseResult, Swing, Trip, explain_trip
from games.rules.polyzoa.deck import possible_cards
from games.rules.tickets.breakdown import skill_by_window
from games.rules.tickets.play import Tickets
from games.rules.tickets.ticket import Ticket


def house_result(tickets: Tickets) -> HouseResult:
    table = tickets.table
    players = (seat for seat in range(table.seats) if seat != table.sage)
    skill = sum((skill for seat in players for skill in skill_by_window(tickets, seat)), Fraction(0))
    return HouseResult(table.house_result, -skill)


def trip(tickets: Tickets) -> Trip:
    """Why a void table is void.

    Over the table, each card counts for what it did to the value of every ticket, riding ones included.
    """
    table = tickets.table
    riding: list[Ticket] = []
    paid, worth = [], []
    for round_ in tickets.rounds:
        before, card = table.cards[: round_.window - 1], table.cards[round_.window - 1]
        sold = [ticket for ticket in round_.cashed if ticket.seat != table.sage]
        gone = [ticket.uncashed() for ticket in sold]
        riding = [ticket for ticket in (*riding, *round_.bought) if ticket.seat != table.sage]
        riding = [ticket for ticket in riding if ticket not in gone]
        possible = possible_cards(before)
        moved = {other: [ticket.after((*before, other)) for ticket in riding] for other in possible}
        loss = {other: sum(ticket.gain for ticket in (*sold, *moved[other])) for other in moved}
        value = {other: sum(ticket.value((*before, other)) for ticket in moved[other]) for other in moved}
        paid.append(Swing(tuple(loss[other] for other in possible), loss[card]))
        worth.append(Swing(tuple(value[other] for other in possible), value[card]))
        riding = [ticket for ticket in moved[card] if ticket.status == "open"]
    return explain_trip(table, paid[-1], worth)
