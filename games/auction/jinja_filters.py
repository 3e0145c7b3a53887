from games.auction.screen import lot_card
from games.rooms.web.jinja import game_filters
from games.rules.money import brief

game_filters.register("auction", {"brief": brief, "lot_card": lot_card})
