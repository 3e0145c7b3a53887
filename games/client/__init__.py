"""What an agent's author imports. The guide is at /agents/ on any Burncard site."""

from importlib import import_module
from typing import TYPE_CHECKING

from games.rules.auction.bidding import PlaceBid
from games.rules.auction.view import AuctionView
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.view import BooksView
from games.rules.refusal import Refusal
from games.rules.room import Ready
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import TicketsView

# These need httpx, pydantic and websockets, which are slow to load and large. They are imported on first use,
# since a league runs up to 200 strategies that need only the commands and views above.
_LIVE_PLAY = {
    "Client": "http",
    "compete": "competing",
    "Outcome": "playing",
    "play": "playing",
    "Unreachable": "retrying",
    "View": "wire",
}

if TYPE_CHECKING:
    from games.client.competing import compete
    from games.client.http import Client
    from games.client.playing import Outcome, play
    from games.client.retrying import Unreachable
    from games.client.wire import View
else:

    def __getattr__(name: str) -> object:
        if name in _LIVE_PLAY:
            return getattr(import_module(f"{__name__}.{_LIVE_PLAY[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AuctionView",
    "BooksView",
    "BuyTicket",
    "CancelOrder",
    "CancelTicket",
    "CashOut",
    "Client",
    "Outcome",
    "PlaceBid",
    "PlaceOrder",
    "Ready",
    "Refusal",
    "TicketsView",
    "Unreachable",
    "View",
    "compete",
    "play",
]
