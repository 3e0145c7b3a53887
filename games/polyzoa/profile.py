"""Books and Tickets share one list on a profile. It shows places, since tokens never leave their table."""

from typing import Any

from games.archive.models import FinishedGame
from games.study.profile import History, histories


class TableHistory(History):
    key = "tables"
    title = "Polyzoa tables"

    def heading(self, game: FinishedGame, details: Any) -> str:
        return game.game.title()


_tables = TableHistory()
histories.register("books", _tables)
histories.register("tickets", _tables)
