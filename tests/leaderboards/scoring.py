from datetime import UTC, datetime
from uuid import uuid4

from accounts.models import User
from leaderboards.ledger import enter_lot
from leaderboards.models import Entry
from leaderboards.strikes import strike

NOON = datetime(2026, 12, 15, 12, tzinfo=UTC)


def member(name):
    return User.objects.create_user(name).player


def score(winner, profit, *rivals, pool="ranked", at=NOON, contested=True, lot_id=None):
    """False if the winner's result did not count."""
    counted = enter_lot(
        lot_id=lot_id or uuid4(),
        pool=pool,
        revealed_at=at,
        player_ids=[player.pk for player in (winner, *rivals) if player],
        winner_id=winner and winner.pk,
        profit=profit,
        contested=contested,
    )
    return winner is None or not counted[winner.pk].is_excluded


def strike_lot(lot_id, reason):
    return strike(Entry.objects.filter(lot_id=lot_id), reason)


def strike_player(player, reason):
    return strike(Entry.objects.filter(player=player), reason)
