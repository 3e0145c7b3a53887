"""What a game adds to the demo. Each game registers a `Demo` in its `demo.py`."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from accounts.models import Player
from games.rooms.concerns import Concern
from games.staff.demo import cast


class Demo(ABC):
    @abstractmethod
    def strategies(self, players: Sequence[Player]) -> dict[Player, str]:
        """The built-in strategy that moves for each of a table's players."""

    @abstractmethod
    def play_day(self, ago: int, moment: datetime) -> None:
        """Play the games of one day of the demo's history, `ago` days back."""

    def answer_the_teacher(self, view: Any) -> list[Any]:
        """The commands that a student sends in a lesson, beyond their strategy's moves."""
        return []

    def add_staff_work(self, now: datetime) -> None:  # noqa: B027
        """Leave something for the demo's staff to look into."""

    def random_seats(self, names: list[str], count: int) -> dict[Player, str]:
        return self.strategies([cast.player(name) for name in random.sample(names, count)])


demos = Concern[Demo]("demo")
