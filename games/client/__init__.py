"""What an agent's author imports. The guide is at /agents/ on any Burncard site."""

from games.client.http import Client
from games.client.playing import Outcome, play
from games.client.retrying import Unreachable
from games.client.wire import View
from games.rules.auction.bidding import PlaceBid
from games.rules.auction.view import AuctionView
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.view import BooksView
from games.rules.refusal import Refusal
from games.rules.room import Ready
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import TicketsView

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
    "play",
]
