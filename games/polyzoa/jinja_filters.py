from collections.abc import Callable
from typing import Any

from games.polyzoa.screens import books, cards, tickets
from games.rooms.web.jinja import game_filters, remembered
from games.rules.polyzoa import deck

Filters = dict[str, Callable[..., Any]]

_filters: Filters = {
    "card": cards.card,
    "card_name": deck.label,
    "gone_from_grid": cards.gone_from_grid,
    "player_tile": remembered("polyzoa/players.jinja#player_tile"),
    # Each seat's is different, but stays the same for the whole table.
    "proof_panel": remembered("polyzoa/proof.jinja#proof_panel", 8192),
    "turned_cards": cards.turned_cards,
}
_books: Filters = {
    "standing_orders": books.standing_orders,
    "trade_list": remembered("books/trades.jinja#trade_list"),
}
_tickets: Filters = {"holder": remembered("tickets/rides.jinja#holder"), "tickets_context": tickets.context}
game_filters.register("books", _filters | _books)
game_filters.register("tickets", _filters | _tickets)
