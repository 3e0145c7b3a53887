from collections.abc import Callable
from typing import Any

from games.polyzoa.screens import books, cards, tickets
from games.rooms.web.jinja import game_filters
from games.rules.polyzoa import deck

_filters: dict[str, Callable[..., Any]] = {
    "card": cards.card,
    "card_name": deck.label,
    "gone_from_grid": cards.gone_from_grid,
    "turned_cards": cards.turned_cards,
}
game_filters.register("books", _filters | {"standing_orders": books.standing_orders})
game_filters.register("tickets", _filters | {"tickets_context": tickets.context})
