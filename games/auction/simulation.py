"""The Auction in `manage.py simulate` and `manage.py league`."""

from games.offline.built_in import AUCTION
from games.study.management.simulations import simulations

simulations.register("auction", AUCTION)
