"""The rules' interface is all that `simulate` and `league` need."""

from games.offline.game import OfflineGame
from games.study.management.simulations import simulations
from tests.new_games.oddone.rules import OddOneRules

simulations.register("oddone", OfflineGame(OddOneRules()))
