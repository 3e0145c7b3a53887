"""The background job that keeps ratings equal to the archive and the ledger.

A finished game waits with its `needs_rating` flag set, and the transaction that rates it clears the flag,
so a job that is killed loses nothing and repeats nothing. A strike sets the flag again. A lot that is
older than its players' last steps changes every step after it, so it starts a replay from its own time.

Each transaction is short, and the arithmetic on the cards comes before it, since on SQLite any
transaction holds up the games.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from math import inf
from time import monotonic
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Min, OuterRef
from django.utils import timezone

from accounts.models import Player
from games.archive.models import FinishedGame
from games.rooms.locking import locked
from games.rooms.models import Room, Stage
from leaderboards.models import PUBLIC_POOLS, Rating, RatingProgress, RatingStep
from leaderboards.ratings import counts
from leaderboards.ratings.measuring import Measured, measure
from leaderboards.ratings.steps import Run

GAMES_AT_A_TIME = 20
RATINGS_AT_A_TIME = 200
# The job shares its worker with the clock.
SECONDS_AT_A_TIME = 0.5
# An older lot's reveal is over, so its room need not be told.
REVEAL_LASTS = timedelta(minutes=1)
_BEGINNING = datetime(2000, 1, 1, tzinfo=UTC)
_ORDER = ("ended_at", "room", "number")


def catch_up(seconds: float = SECONDS_AT_A_TIME) -> None:
    """Rate new lots, and then go on with any replay, until nothing is left or the time is up."""
    deadline = monotonic() + seconds
    while (_rate_waiting_games() or _replay_some_games() or _unlist_some()) and monotonic() < deadline:
        pass


def rate_again(game_ids: Iterable[UUID]) -> None:
    """Call this in the transaction that changes whether these games count."""
    FinishedGame.objects.filter(pk__in=game_ids, pool__in=PUBLIC_POOLS).update(needs_rating=True)


def rebuild() -> None:
    """Work out every rating again from the first lot. Safe while games are being played."""
    with transaction.atomic():
        _replay_from(_lock_progress(), _BEGINNING)
    catch_up(seconds=inf)
    with transaction.atomic():
        _lock_progress()
        Rating.objects.exclude(Exists(RatingStep.objects.filter(player=OuterRef("player")))).delete()
        counts.recount()


def _rate_waiting_games() -> bool:
    """Rate the oldest games that are waiting. False if there were none."""
    waiting = FinishedGame.objects.filter(needs_rating=True)
    games = list(waiting.order_by(*_ORDER).with_players()[:GAMES_AT_A_TIME])
    if not games:
        return False
    lots = measure(games)
    with transaction.atomic():
        progress = _lock_progress()
        # The flags come before the ledger is read. A strike then either shows there, or sets them again.
        free = waiting.filter(pk__in=[game.pk for game in games]).select_for_update(
            no_key=True, skip_locked=True
        )
        claimed = set(free.values_list("pk", flat=True))
        waiting.filter(pk__in=claimed).update(needs_rating=False)
        lots = [lot for lot in lots if lot.game.pk in claimed]
        run = Run(lots)
        rated_until = {player_id: step.at for player_id, step in run.last_steps.items()}
        for lot in lots:
            if any(
                rated_until.get(player.pk, _BEGINNING) >= lot.game.ended_at for player in lot.game.players
            ):
                _replay_from(progress, lot.game.ended_at)
            else:
                run.rate(lot)
        run.save()
    _tell_rooms(lots)
    return bool(claimed)


def _replay_some_games() -> bool:
    """Take the replay a little further. False if none is under way."""
    start = RatingProgress.objects.values_list("replay_from", flat=True).first()
    if start is None:
        return False
    left = FinishedGame.objects.filter(pool__in=PUBLIC_POOLS, ended_at__gte=start).order_by(*_ORDER)
    # Games that ended at one instant stay together, so that a time is enough to mark the place.
    end = max(left.values_list("ended_at", flat=True)[:GAMES_AT_A_TIME], default=start)
    batch = left.filter(ended_at__lte=end)
    games = list(batch.with_players())
    lots = measure(games)
    with transaction.atomic():
        progress = _lock_progress()
        if progress.replay_from != start or batch.count() != len(games):
            return True  # Another job got here first, or a slow game has only now been stored.
        run = Run(lots, before=start)
        for lot in lots:
            run.rate(lot)
        later = RatingStep.objects.filter(player=OuterRef("pk"), at__gt=end)
        run.save(Player.objects.filter(Exists(later), pk__in=run.last_steps).values_list("pk", flat=True))
        progress.replay_from = left.filter(ended_at__gt=end).aggregate(next=Min("ended_at"))["next"]
        progress.save()
    _tell_rooms(lots)
    return True


def _unlist_some() -> bool:
    """Take players who have stopped playing off the list. False if there were none."""
    lapsed = Rating.objects.filter(listed_until__lte=timezone.now())
    if not lapsed.exists():
        return False
    with transaction.atomic():
        _lock_progress()
        ratings = list(lapsed[:RATINGS_AT_A_TIME])
        counts.move(ratings, [])
        Rating.objects.filter(pk__in=[rating.pk for rating in ratings]).update(listed_until=None)
    return True


def _lock_progress() -> RatingProgress:
    return RatingProgress.objects.select_for_update().get_or_create(pk=1)[0]


def _replay_from(progress: RatingProgress, moment: datetime) -> None:
    if progress.replay_from is None or moment < progress.replay_from:
        progress.replay_from = moment
        progress.save()


def _tell_rooms(lots: list[Measured]) -> None:
    """Refresh the rooms that are still showing these lots' reveals, so that the change appears."""
    recent = {lot.game.room_id for lot in lots if lot.game.ended_at > timezone.now() - REVEAL_LASTS}
    for code in Room.objects.filter(pk__in=recent, stage=Stage.REVIEW).values_list("code", flat=True):
        with locked(code) as room:
            room.mark_changed()
