"""Games played to their end through the real rooms."""

from tests.support.play import bid, private_room, public_room, run_out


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
