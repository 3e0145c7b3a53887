"""All that may be asked of the dealer. Callers hold the room's lock.

`sensitive_variables` keeps the secret out of Django's error reports.
"""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection
from django.views.decorators.debug import sensitive_variables

from games.dealer.models import Deal
from games.rooms import sql
from games.rules.polyzoa import proof
from games.rules.polyzoa.deck import Card

_IN_PLAY = """
    SELECT seed, (SELECT count(*) FROM dealer_release WHERE deal_id = deal.id)
    FROM dealer_deal deal WHERE id = %s AND seed <> '' AND revealed_at IS NULL
"""
# The table's constraints refuse this row, and so the card, unless the clearing is this window's.
_RELEASE = """
    INSERT INTO dealer_release (clearing_id, deal_id, "window", card, released_at)
    SELECT key, %s, %s, %s, %s FROM polyzoa_clearing WHERE key = %s AND room_version < %s
    RETURNING 1
"""


class Withheld(Exception):
    """The dealer was asked for something that the rules don't allow yet, or any more."""


@sensitive_variables()
def commit(table_id: UUID, same_as: str | None = None) -> str:
    """Choose a new table's secret, or share that of the table `same_as`, and give the commitment to it."""
    shared = Deal.objects.get(pk=same_as, revealed_at=None).secret if same_as else None
    deal = Deal.objects.create(id=table_id, secret=shared or secrets.token_hex(proof.SECRET_BYTES))
    return proof.commitment(str(table_id), deal.secret)


@sensitive_variables()
def shuffle(table_id: UUID, entropy: Sequence[str]) -> str:
    """Fix the deck for good, and give its fingerprint."""
    deal = Deal.objects.get(pk=table_id)
    if deal.seed:
        raise Withheld("This deck has already been shuffled.")
    deal.seed = proof.make_seed(deal.secret, entropy)
    deal.save(update_fields=["seed"])
    return proof.fingerprint(str(table_id), deal.seed)


@sensitive_variables()
def lock_delay(table_id: UUID, window: int) -> timedelta:
    seed, _ = _in_play(table_id)
    return timedelta(milliseconds=proof.lock_delay_ms(seed, window))


@sensitive_variables()
def release(table_id: UUID, clearing_key: str, room_version: int, now: datetime) -> Card:
    """The next card, in return for its window's clearing record.

    A room's version rises as the last act of a step's transaction, so a higher one shows a commit.
    """
    seed, released = _in_play(table_id)
    card, window = proof.shuffle(seed)[released], released + 1
    released_at = connection.ops.adapt_datetimefield_value(now)
    if not sql.run(_RELEASE, [table_id.hex, window, card, released_at, clearing_key, room_version]):
        raise Withheld("A card is released only once its window's clearing has been committed.")
    return card


@sensitive_variables()
def reveal(table_id: UUID, now: datetime) -> str:
    """Give up the secret. That ends the deal: no card is released after it."""
    Deal.objects.filter(pk=table_id, revealed_at=None).update(revealed_at=now)
    return Deal.objects.get(pk=table_id).secret


def discard(table_id: UUID) -> None:
    """Forget a table that never started."""
    Deal.objects.filter(pk=table_id, seed="").delete()


def _in_play(table_id: UUID) -> tuple[str, int]:
    """A table's seed, and how many of its cards have been released."""
    for seed, released in sql.run(_IN_PLAY, [table_id.hex]):
        return seed, released
    raise Withheld("This deck isn't in play.")
