"""The Auction in `manage.py simulate`."""

from games.bots import auction, auction_offline
from games.markets.samples import sample_quotes
from games.rules.auction import bidding
from games.study.management.simulation.lineup import Game, simulations

simulations.register(
    "auction",
    Game(
        play=auction_offline.player(sample_quotes()),
        bots=auction.STRATEGIES,
        usual=("novice", "steady", "sharp"),
        seats=range(bidding.MIN_SEATS, bidding.MAX_SEATS + 1),
        noun="lot",
        unit="dollars",
        per_unit=100,
    ),
)
