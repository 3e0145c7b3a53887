from django.db.models import Q

from accounts.personal_data import declare
from games.auction.models import CuratedLot, Lot

declare(
    Lot,
    "winner",
    download="revealed_at price profit",
    only=Q(revealed_at__isnull=False, room__kind="public"),
    kept="Other players' records stay whole.",
)
declare(
    CuratedLot,
    "seen_by",
    download="",
    withheld="It would name a lot in play. The records have those that are over.",
    kept="The link holds nothing but the anonymous player.",
)
