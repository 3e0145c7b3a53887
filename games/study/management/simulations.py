"""The games that `manage.py simulate` and `manage.py league` offer."""

from games.bots.simulation.game import Game
from games.rooms.concerns import Concern

simulations = Concern[Game]("simulation")


def simulated_games() -> dict[str, Game]:
    """Each game that has registered itself in its `simulation.py`, by its key."""
    return {game.key: simulation for game, simulation in simulations.all()}
