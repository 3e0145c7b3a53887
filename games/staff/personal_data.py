from accounts.personal_data import declare
from games.staff.models import PlayerReport

declare(PlayerReport, "reporter", download="name game reason details made_at closed_at")
declare(PlayerReport, "player", download="", withheld="They would give away who made them.")
