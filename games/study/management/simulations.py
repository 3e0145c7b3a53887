"""The games that `manage.py simulate` and `manage.py league` offer."""

from games.offline.game import OfflineGame
from games.rooms.concerns import Concern

simulations = Concern[OfflineGame]("simulation")


def simulated_games() -> dict[str, OfflineGame]:
    """Each game that has registered itself in its `simulation.py`, by its key."""
    return {game.key: simulation for game, simulation in simulations.all()}
