"""Books and Tickets in `manage.py simulate`."""

from games.bots import books, books_offline, tickets, tickets_offline
from games.rules.books import play as books_rules
from games.rules.tickets import play as tickets_rules
from games.study.management.simulation.lineup import Game, simulations

simulations.register(
    "books",
    Game(
        play=books_offline.play,
        bots=books.STRATEGIES,
        usual=("taker", "taker", "chaser", "maker"),
        seats=range(books_rules.MIN_SEATS, books_rules.MAX_SEATS + 1),
        noun="table",
        unit="tokens",
        can_void=True,
    ),
)
simulations.register(
    "tickets",
    Game(
        play=tickets_offline.play,
        bots=tickets.STRATEGIES,
        usual=("random",),
        seats=range(tickets_rules.MIN_PLAYERS, tickets_rules.MAX_PLAYERS + 1),
        noun="table",
        unit="tokens",
        can_void=True,
        house=(tickets_rules.SAGE_NAME,),
    ),
)
