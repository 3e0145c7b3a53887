"""What a game adds to the staff's pages. Each game registers a `StaffPart` in its `staffing.py`."""

from collections.abc import Mapping
from datetime import datetime

from django.http import HttpRequest

from games.charts.lines import LineChart
from games.rooms.concerns import Concern


class StaffPart:
    # What the Staff group may do, as in {"dice.roll": "view change"}.
    permissions: Mapping[str, str] = {}
    # Where its admin pages are listed, as in {"Records": {"dice.Roll": ("Rolls", "Look one up")}}.
    pages: Mapping[str, Mapping[str, tuple[str, str]]] = {}
    # The name of the admin page that shows one finished game, given its id.
    game_page = "admin:archive_finishedgame_change"

    def tiles(self, request: HttpRequest) -> str:
        """HTML for the top of the admin's home page."""
        return ""

    def shortcuts(self, request: HttpRequest) -> list[tuple[str, str]]:
        """The label and the URL of each button on the admin's home page."""
        return []

    def games_per_day(self, now: datetime) -> LineChart | None:
        return None

    def telemetry_panels(self, now: datetime) -> str:
        """HTML for the end of the telemetry page."""
        return ""


staff_parts = Concern[StaffPart]("staffing")
