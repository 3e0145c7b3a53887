"""The Auction in `manage.py simulate` and `manage.py league`."""

from games.bots.simulation.built_in import built_in_games
from games.study.management.simulations import simulations

simulations.register("auction", built_in_games()["auction"])
