"""Stores the coach's figure for each lot won. Only a winner's result holds any skill or luck."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from games.archive.models import GAMES_AT_A_TIME, FinishedGame
from games.auction import lots
from games.auction.archiving import as_recorded
from games.auction.models import Lot
from games.coach.auction_review import review
from games.rules.auction.bidding import Auction
from games.study.models import Appraisal


def appraise_once_revealed(instance: Lot, raw: bool, **_: Any) -> None:
    """After the commit, so that the coach can never undo a reveal."""
    if instance.winner_id and not raw:
        transaction.on_commit(lambda: _store([_appraise(lots.restore(instance))]), robust=True)


def catch_up(player: Player) -> None:
    """Appraise any of a player's wins that were missed, as when a server stopped just after a reveal."""
    missed = FinishedGame.objects.filter(pk__in=player.lots_won.filter(appraisal__gift=None).values("pk"))
    _store([_appraise(as_recorded(game.record)) for game in missed.with_players().iterator(GAMES_AT_A_TIME)])


def _appraise(finished: Auction) -> Appraisal:
    assert finished.result and finished.result.winner is not None
    coached = review(finished, finished.result.winner)
    return Appraisal(lot_id=finished.id, skill=coached.skill, gift=coached.luck.gift)


def _store(appraisals: list[Appraisal]) -> None:
    Appraisal.objects.bulk_create(
        appraisals, update_conflicts=True, unique_fields=["lot"], update_fields=["skill", "gift"]
    )
