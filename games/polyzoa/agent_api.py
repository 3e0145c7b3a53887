"""The types and errors of Books and Tickets in the agents' API."""

from games.api.parts import ApiPart, Code, api_parts
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.view import BooksView
from games.rules.polyzoa.proof import SendEntropy
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import TicketsView

ERRORS = {
    "Books and Tickets": {
        "bad_entropy": Code(422, "Entropy is exactly 32 hex digits, and a seat's first stands."),
        "bad_side": Code(422, "The side is yes or no."),
        "over_stack": Code(409, "You have too few free tokens."),
        "unknown_book": Code(422, "There is no book of that name."),
        "book_closed": Code(409, "The book's answer is certain, so it takes no orders."),
        "bad_price": Code(422, "A price is 1 to 99."),
        "bad_quantity": Code(422, "An order is for 1 contract or more."),
        "self_cross": Code(409, "Your two prices on a book must add up to less than 100."),
        "unknown_question": Code(422, "The board has no question at that index."),
        "bad_stake": Code(422, "The stake isn't one of those in the view."),
        "no_line": Code(409, "That side of the question has no line."),
        "not_riding": Code(409, "You have no such riding ticket."),
        "too_early": Code(409, "A ticket can be cashed out once it has seen a card."),
    },
}

api_parts.register("books", ApiPart(BooksView, (PlaceOrder, CancelOrder, SendEntropy), ERRORS))
api_parts.register("tickets", ApiPart(TicketsView, (BuyTicket, CancelTicket, CashOut, SendEntropy), ERRORS))
