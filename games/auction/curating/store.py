"""Keeps curated lots, and who has seen them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.auction.curating.reading import Draft
from games.auction.models import CuratedLot, CuratedPosition, Lot
from games.rules.auction import lot as rules

_Cards = frozenset[tuple[str, str, int, int, int]]


def live_deals() -> QuerySet[Lot]:
    """Curated lots that are on a table now."""
    return Lot.objects.filter(revealed_at=None, curated__isnull=False)


def is_in_play(curated: CuratedLot) -> bool:
    return live_deals().filter(curated=curated).exists()


@transaction.atomic
def save_lot(curated: CuratedLot, lot: rules.Lot, by: Player) -> None:
    curated.category, curated.low, curated.high = lot.category, lot.low, lot.high
    curated.save()
    curated.positions.all().delete()
    CuratedPosition.objects.bulk_create(
        CuratedPosition(lot=curated, **asdict(position)) for position in lot.positions
    )
    curated.seen_by.add(by)


@transaction.atomic
def add_lots(drafts: Sequence[Draft], by: Player) -> list[CuratedLot]:
    """The lots that were new. A second copy could be dealt to someone who has seen the first."""
    known = _stored_cards()
    added = []
    for draft in drafts:
        cards = _cards(draft.lot.positions)
        if cards in known:
            by.curated_lots_seen.add(known[cards])
        else:
            added.append(curated := CuratedLot(title=draft.title))
            save_lot(curated, draft.lot, by)
            known[cards] = curated.pk
    return added


def _stored_cards() -> dict[_Cards, int]:
    by_lot = defaultdict(list)
    for row in CuratedPosition.objects.all():
        by_lot[row.lot_id].append(row.as_position())
    return {_cards(positions): pk for pk, positions in by_lot.items()}


def _cards(positions: Iterable[rules.Position]) -> _Cards:
    return frozenset((p.market.casefold(), p.side, p.entry, p.current, p.size) for p in positions)
