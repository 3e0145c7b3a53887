from games.auction import screen
from games.rooms.web.jinja import game_filters
from games.rules.money import brief

game_filters.register(
    "auction",
    {
        "brief": brief,
        "lesson": screen.lesson,
        "lot_card": screen.lot_card,
        "my_place": screen.my_place,
        "street_context": screen.street_context,
    },
)
