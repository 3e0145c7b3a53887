from collections.abc import Callable
from typing import Any

from games.polyzoa.screens import cards
from games.rooms.web.jinja import game_filters
from games.rules.polyzoa import deck

_filters: dict[str, Callable[..., Any]] = {
    "card": cards.card,
    "card_name": deck.label,
    "deck_grid": cards.deck_grid,
    "turned_cards": cards.turned_cards,
}
game_filters.register("books", _filters)
game_filters.register("tickets", _filters)
