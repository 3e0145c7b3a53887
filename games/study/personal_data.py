from django.db.models import Q

from accounts.personal_data import declare
from games.archive.models import Visibility
from games.study.models import Review

declare(
    Review,
    "player",
    download="finished game ended_at accuracy cost habit_costs skill gift",
    only=~Q(finished__visibility=Visibility.HIDDEN),
    kept="`receivers` deletes it, once courses have read it.",
)
