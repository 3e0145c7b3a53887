"""Keeps curated lots, and who has seen them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.archive.models import FinishedGame
from games.auction.archiving import as_recorded
from games.auction.curating.reading import Draft
from games.auction.models import CuratedLot, CuratedPosition, Lot
from games.rules.auction import lot as rules
from games.rules.hashing import digest


def live_deals() -> QuerySet[Lot]:
    """Curated lots that are on a table now."""
    return Lot.objects.filter(revealed_at=None, curated__isnull=False)


def is_in_play(curated: CuratedLot) -> bool:
    return live_deals().filter(curated__cards_key=curated.cards_key).exists()


@transaction.atomic
def save_lot(curated: CuratedLot, lot: rules.Lot, by: Player) -> None:
    curated.category, curated.low, curated.high = lot.category, lot.low, lot.high
    curated.cards_key = cards_key(lot.positions)
    curated.save()
    curated.positions.all().delete()
    CuratedPosition.objects.bulk_create(
        CuratedPosition(lot=curated, **asdict(position)) for position in lot.positions
    )
    curated.seen_by.add(by, *_saw_it_in_another_lot(curated, lot))


@transaction.atomic
def add_lots(drafts: Sequence[Draft], by: Player) -> list[CuratedLot]:
    """The lots that were new. A second copy could be dealt to someone who has seen the first."""
    added = []
    for draft in drafts:
        if copies := list(lots_with(draft.lot.positions)):
            by.curated_lots_seen.add(*copies)
        else:
            added.append(curated := CuratedLot(title=draft.title))
            save_lot(curated, draft.lot, by)
    return added


def lots_with(positions: Iterable[rules.Position]) -> QuerySet[CuratedLot]:
    return CuratedLot.objects.filter(cards_key=cards_key(positions))


def cards_key(positions: Iterable[rules.Position]) -> str:
    """The same for the same cards in any order, whatever the lot's title, category and range."""
    return digest(*sorted(digest(p.market.casefold(), p.side, p.entry, p.current, p.size) for p in positions))


def _saw_it_in_another_lot(curated: CuratedLot, lot: rules.Lot) -> QuerySet[Player]:
    """A lot that has been edited since may have been dealt with these very cards."""
    true_value = sum(position.value for position in lot.positions)
    alike = Lot.objects.filter(curated__isnull=False, true_value=true_value)
    same = [
        game.pk
        for game in FinishedGame.objects.filter(pk__in=alike.values("pk")).with_players()
        if cards_key(as_recorded(game.record).lot.positions) == curated.cards_key
    ]
    others = alike.filter(pk__in=same).values("curated")
    return Player.objects.filter(curated_lots_seen__in=others)
