from games.auction import screen
from games.rooms.web.jinja import game_filters, remembered
from games.rules.money import brief

game_filters.register(
    "auction",
    {
        "bidder_tile": remembered("auction/players.jinja#bidder_tile"),
        "bids_row": remembered("auction/players.jinja#bids_row"),
        "brief": brief,
        "lesson": screen.lesson,
        "lot_card": remembered("auction/lot.jinja#lot_card", 4096),
        "my_place": screen.my_place,
        "rating_row": remembered("auction/players.jinja#rating_row"),
        "standings_row": remembered("auction/players.jinja#standings_row", 4096),
        "street_context": screen.street_context,
    },
)
