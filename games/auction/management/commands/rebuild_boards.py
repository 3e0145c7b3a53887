from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.template.defaultfilters import pluralize

from games.archive.models import GAMES_AT_A_TIME, FinishedGame
from games.auction import scoring
from games.auction.archiving import as_recorded
from games.auction.models import Lot
from leaderboards import ledger
from leaderboards.models import Entry


class Command(BaseCommand):
    help = "Enter finished lots that the ledger lacks, rebuild the boards from it, and report any difference."

    def handle(self, *args: Any, **options: Any) -> None:
        # Oldest first, because the rule against farming counts each day's earlier gains.
        missing = (
            Lot.objects.filter(
                ~Exists(Entry.objects.filter(lot_id=OuterRef("pk"))), revealed_at__isnull=False
            )
            .exclude(pool="")
            .order_by("revealed_at")
        )
        entered = 0
        for lot in missing.iterator(GAMES_AT_A_TIME):
            _enter(lot)
            entered += 1
            self.stdout.write(f"Lot {lot.pk} was missing from the ledger.")
        differences = ledger.rebuild()
        for difference in differences:
            self.stdout.write(str(difference))
        self.stdout.write(
            f"{entered} lot{pluralize(entered)} entered, and "
            f"{len(differences)} difference{pluralize(differences)} corrected. The boards match the ledger."
        )


@transaction.atomic
def _enter(lot: Lot) -> None:
    game = FinishedGame.objects.with_players().get(pk=lot.pk)
    counts_for = {seat.player_id: seat.player.kind for seat in game.seats.all() if seat.took_part}
    counted = scoring.enter_in_ledger(lot, as_recorded(game.record), counts_for)
    Lot.objects.filter(pk=lot.pk).update(counted=counted, score_note=lot.score_note)
