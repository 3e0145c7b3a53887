"""What a competition's holder can do: make it, start it early, put an agent out, and stop it."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.locking import locked
from accounts.models import Player
from games.arena import deals, ranking
from games.arena.models import Competition, Entry, Status


def may_manage(competition: Competition, player: Player | None) -> bool:
    if player is None:
        return False
    return competition.holder_id == player.pk or bool(
        competition.course and competition.course.is_taught_by(player)
    )


def create(competition: Competition) -> Competition:
    """Store a new competition, unless its holder or its course has just been deleted."""
    with locked(*filter(None, [competition.course, competition.holder])):
        competition.save()
    return competition


def start_now(competition: Competition) -> None:
    with locked(competition):
        if competition.status == Status.SCHEDULED:
            now = timezone.now()
            # First, so that the rest of its series keeps the usual hour.
            schedule_next(competition, now)
            competition.starts_at = min(competition.starts_at, now)
            competition.save(update_fields=["starts_at"])


def remove(competition: Competition, entry_id: int) -> None:
    """The agent is dealt no more, and leaves the standings. Its owner can't enter another."""
    with locked(competition):
        if competition.is_over:
            return
        competition.entries.filter(pk=entry_id).update(is_removed=True)
        ranking.queue_update(competition)


def set_disqualified(entry: Entry, is_disqualified: bool) -> None:
    """Staff's ruling, which they can make or take back even after the end."""
    with locked(entry.competition, entry):
        entry.is_removed = is_disqualified
        entry.save(update_fields=["is_removed"])
        ranking.queue_update(entry.competition)


def stop(competition: Competition, note: str) -> None:
    with locked(competition):
        if not competition.is_over:
            end(competition, note)


def end(competition: Competition, note: str = "") -> None:
    """End a locked competition. The deals that were finished stand, and with none it is cancelled."""
    for deal in competition.dealt.filter(closed_at=None):
        deals.abandon(deal, timezone.now())
    competition.status = Status.FINISHED if competition.deals_played else Status.CANCELLED
    competition.note, competition.repeat_hours = note, 0
    competition.save(update_fields=["status", "note", "repeat_hours"])
    ranking.queue_update(competition)


def schedule_next(competition: Competition, now: datetime) -> None:
    """If a locked competition recurs, make the next of its series. Dates missed in an outage are skipped."""
    if not competition.repeat_hours:
        return
    gap = timedelta(hours=competition.repeat_hours)
    copied = ("title", "game", "holder_id", "access", "course_id", "deals", "clock_seconds", "repeat_hours")
    Competition.objects.create(
        starts_at=competition.starts_at + gap * (max(0, (now - competition.starts_at) // gap) + 1),
        **{name: getattr(competition, name) for name in copied},
    )
    competition.repeat_hours = 0
    competition.save(update_fields=["repeat_hours"])
