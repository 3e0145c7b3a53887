from datetime import UTC, datetime
from uuid import uuid4

from accounts.models import User
from leaderboards.ledger import record_lot

NOON = datetime(2026, 12, 15, 12, tzinfo=UTC)


def member(name):
    return User.objects.create_user(name).player


def score(winner, profit, *rivals, pool="ranked", at=NOON, contested=True, lot_id=None):
    return record_lot(
        lot_id=lot_id or uuid4(),
        pool=pool,
        revealed_at=at,
        player_ids=[player.pk for player in (winner, *rivals) if player],
        winner_id=winner and winner.pk,
        profit=profit,
        contested=contested,
    )
