"""Starts competitions, and takes each from one deal to the next.

`direct` is a periodic job. Each of its steps is a short transaction that starts from what the database says,
so it can be killed at any moment, or run in two processes at once.
"""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from accounts.locking import locked
from games.arena import deals, entries, holding
from games.arena.models import UNFINISHED, Competition, Deal, Status

logger = logging.getLogger(__name__)

# How long a competition waits with no agent connected.
LONGEST_IDLE = timedelta(minutes=10)


def direct() -> None:
    due = Competition.objects.filter(status__in=UNFINISHED, starts_at__lte=timezone.now())
    for competition in due.order_by("starts_at"):
        try:
            _move_on(competition)
        except DatabaseError:
            raise
        except Exception:
            # One competition's fault must not stop the others.
            logger.exception("Competition %s could not move on", competition.pk)
            if _has_idled(competition, timezone.now()):
                holding.stop(competition, "The site had a fault, and couldn't deal.")


def _move_on(competition: Competition) -> None:
    if competition.status == Status.SCHEDULED:
        _start(competition)
    deal = _open_deal(competition)
    if deal is None or _close_if_done(competition, deal):
        deal = _deal_or_finish(competition)
    if deal:
        _open_tables(competition, deal)


def _has_idled(competition: Competition, now: datetime) -> bool:
    return competition.active_at is not None and now - competition.active_at > LONGEST_IDLE


def _open_deal(competition: Competition) -> Deal | None:
    return competition.dealt.filter(closed_at=None).first()


def _start(competition: Competition) -> None:
    with locked(competition):
        now = timezone.now()
        if competition.status != Status.SCHEDULED:
            return
        if not entries.playing(competition).exists():
            holding.schedule_next(competition, now)
            holding.end(competition, "Nobody entered.")
        elif _has_room_for(competition):
            holding.schedule_next(competition, now)
            competition.status, competition.active_at = Status.RUNNING, now
            competition.shares_private_cards = entries.all_come_from_a_roster(competition)
            competition.save(update_fields=["status", "active_at", "shares_private_cards"])


def _has_room_for(competition: Competition) -> bool:
    """One at a time for each holder, so that nobody can take up all the places."""
    holders = list(Competition.objects.filter(status=Status.RUNNING).values_list("holder", flat=True))
    is_holders_turn = competition.holder_id is None or competition.holder_id not in holders
    return is_holders_turn and len(holders) < settings.COMPETITIONS_AT_ONCE


def _close_if_done(competition: Competition, deal: Deal) -> bool:
    is_played_out = deals.is_played_out(deal)
    if not is_played_out and not deals.is_broken(deal):
        return False
    results = deals.results_of(competition, deal) if is_played_out else []
    with locked(competition):
        if _open_deal(competition) != deal:
            return False
        if is_played_out:
            deals.close(competition, deal, results, timezone.now())
        else:
            deals.abandon(deal, timezone.now())
    return True


def _deal_or_finish(competition: Competition) -> Deal | None:
    with locked(competition):
        now = timezone.now()
        if competition.status != Status.RUNNING or _open_deal(competition):
            return None
        if competition.deals_played >= competition.deals:
            holding.end(competition)
            return None
        deal = deals.draw_next(competition, now)
        if deal is None and _has_idled(competition, now):
            holding.end(competition, f"No agent was connected for {LONGEST_IDLE.seconds // 60} minutes.")
        return deal


def _open_tables(competition: Competition, deal: Deal) -> None:
    """One transaction a table, because on SQLite a long one would stop everyone's play."""
    unopened = deal.tables.filter(room=None, deal__closed_at=None)
    for _ in range(unopened.count()):
        with locked(competition):
            if table := unopened.first():
                deals.open_table(competition, table, timezone.now())
