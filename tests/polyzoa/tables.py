"""Short ways to play Books and Tickets through rooms."""

from itertools import count

from accounts.models import Player
from games.dealer.models import Deal
from games.polyzoa.models import Table
from games.rules.polyzoa.deck import HITS
from games.rules.polyzoa.proof import shuffle
from tests.support.play import fresh, private_room, run_out, seen_by, send

_agents = count()


def agent():
    name = f"agent-{next(_agents)}"
    return Player.objects.create(kind=Player.Kind.AGENT, name=name, name_key=name)


def table_of(room):
    return Table.objects.get(room=room.code)


def deck_of(room):
    """What only a leak could tell a player."""
    return shuffle(Deal.objects.get(pk=table_of(room).pk).seed)


def order(room, player, book, side, price, quantity):
    send(room, player, type="order", book=book, side=side, price=price, quantity=quantity)


def buy(room, player, question, stake=100):
    """Buy whichever side has a line."""
    side = "yes" if seen_by(room, player).table.board[question].yes else "no"
    send(room, player, type="ticket", question=question, side=side, stake=stake)


def peek_and_order(room, player, quantity):
    table = seen_by(room, player).table
    card = deck_of(room)[len(table.cards)]
    for book in table.books:
        if book.open and card in HITS[book.book]:
            order(room, player, book.book, "yes", book.yes, quantity)


def peek_until_void(player):
    room = private_room(player, game="books")
    while fresh(room).stage != "ended":
        peek_and_order(room, player, quantity=10)
        run_out(room, 2)
    return room


def play_out(room):
    while fresh(room).stage != "ended":
        run_out(room)
    return table_of(room)
