"""Books and Tickets on the staff's pages."""

from datetime import datetime

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.charts.lines import LineChart
from games.polyzoa import telemetry
from games.polyzoa.models import Incident
from games.staff.parts import StaffPart, staff_parts
from games.staff.telemetry import DAYS

INCIDENTS_SHOWN = 5


class PolyzoaStaffPart(StaffPart):
    permissions = {"polyzoa.incident": "view change", "polyzoa.table": "view"}
    pages = {
        "Oversight": {"polyzoa.Incident": ("Incidents", "Judge a void table")},
        "Records": {"polyzoa.Table": ("Ended tables", "Books and Tickets")},
    }
    game_page = "admin:polyzoa_table_change"

    def tiles(self, request: HttpRequest) -> str:
        if not request.user.has_perm("polyzoa.view_incident"):
            return ""
        incidents = Incident.objects.filter(closed_at=None).select_related("table").order_by("chance")
        context = {"open_incidents": incidents.count(), "incidents": incidents[:INCIDENTS_SHOWN]}
        return render_to_string("admin/polyzoa/open_incidents.html", context)

    def games_per_day(self, now: datetime) -> LineChart:
        return telemetry.tables_per_day(now)

    def telemetry_panels(self, now: datetime) -> str:
        houses = [telemetry.house(game, now) for game in telemetry.GAMES]
        return render_to_string("admin/polyzoa/houses.html", {"houses": houses, "days": DAYS})


_part = PolyzoaStaffPart()
staff_parts.register("books", _part)
staff_parts.register("tickets", _part)
