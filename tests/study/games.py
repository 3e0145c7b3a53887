"""Games played to their end through the real rooms."""

import html
import json
from pathlib import Path

from django.utils.html import strip_tags

from games.polyzoa.models import Table
from games.rooms import lifecycle
from tests.support.play import bid, private_room, public_room, run_out, send

EXAMPLES = Path(__file__).parents[1] / "examples"


def play_lot(room, *streets):
    """Each street is a dict of players' bids."""
    for bids in streets:
        for player, amount in bids.items():
            bid(room, player, amount)
        run_out(room)
    return room.lots.latest("number")


def private_lot(winner, *others, amount=10_000):
    return play_lot(private_room(winner, *others), {winner: amount})


def public_lot(winner, *others, amount=10_000):
    return play_lot(public_room(winner, *others), {winner: amount})


def play_to_the_end(room):
    # A window and a review for each card, with some to spare. An ended room ignores the rest.
    assert run_out(room, 40).stage == "ended"
    return Table.objects.get(room=room.code)


def books_table(buyer, seller, *, finish=False):
    """On a full deck Blue is worth 400/19. They cross 19 at 23, and the buyer also takes 19 Red at 24."""
    room = private_room(buyer, seller, game="books")
    send(room, buyer, type="order", book="blue", side="yes", price=23, quantity=19)
    send(room, seller, type="order", book="blue", side="no", price=77, quantity=19)
    send(room, buyer, type="order", book="red", side="yes", price=24, quantity=19)
    if not finish:
        run_out(room)
        lifecycle.close(room.code)
    return play_to_the_end(room)


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def words(reply):
    """A page's text, as it reads."""
    return " ".join(html.unescape(strip_tags(reply.text)).split())
