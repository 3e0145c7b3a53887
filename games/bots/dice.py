from hashlib import blake2s
from random import Random

from games.rules.auction.view import AuctionView
from games.rules.polyzoa.view import TableView


def dice(view: TableView) -> Random:
    """A Polyzoa bot's luck for one window. It follows from the view, so a turn can be replayed."""
    return Random(f"{view.id}:{view.seat}:{view.window}")


def secret_roll(view: AuctionView) -> int:
    """An Auction bot's luck for one street, 0 to 255. Its private card seeds it, so rivals can't know it."""
    mine = view.seen[0]
    return blake2s(f"{view.id}:{view.street}:{mine.market}:{mine.size}".encode()).digest()[0]
