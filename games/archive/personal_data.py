from django.db.models import Q

from accounts.personal_data import declare
from games.archive.models import FinishedSeat, Visibility

declare(
    FinishedSeat,
    "player",
    download="game game__game game__ended_at seat score place took_part",
    only=~Q(game__visibility=Visibility.HIDDEN),
    kept="Other players' records stay whole.",
)
