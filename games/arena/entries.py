"""Entering an agent, taking it out, and telling it where to sit."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.confirmation import check_may_compete
from accounts.locking import locked
from accounts.models import Player
from games.arena.models import MAX_ENTRIES, Competition, Entry, Status, Table
from games.rooms.models import Seat
from games.rules.refusal import Refusal

# An agent that is waiting for its table asks again more often than this.
SEEN_LATELY = timedelta(seconds=40)
IS_PLAYING = Q(is_removed=False, agent__banned_at=None, owner__player__banned_at=None)


def playing(competition: Competition) -> QuerySet[Entry]:
    return competition.entries.filter(IS_PLAYING).order_by("pk")


def all_come_from_a_roster(competition: Competition) -> bool:
    """Whether a teacher vouches for every entrant. Anyone else may be a rival's second account."""
    if competition.course is None:
        return False
    added_themselves = competition.course.students.filter(is_listed=False).exclude(player__user=None)
    return not playing(competition).filter(owner__in=added_themselves.values("player__user")).exists()


def connected(competition: Competition, now: datetime) -> set[int]:
    """The agents that have lately asked for a table, or are keeping up at one."""
    asking = competition.entries.filter(seen_at__gt=now - SEEN_LATELY)
    open_deal = competition.dealt.filter(closed_at=None)
    keeping_up = Seat.objects.filter(room__arena_table__deal__in=open_deal, strategy="", missed_phase=None)
    return {*asking.values_list("agent", flat=True), *keeping_up.values_list("player", flat=True)}


def enter(competition: Competition, agent: Player) -> None:
    """Harmless if this agent is already in."""
    with locked(competition, agent):
        check_may_compete(agent)
        earlier = competition.entries.filter(owner=agent.owner_id).select_related("agent").first()
        if earlier and earlier.is_removed:
            raise Refusal("entry_removed", "You have been removed from this competition.")
        if earlier and earlier.agent == agent:
            return
        if earlier:
            raise Refusal(
                "already_entered",
                f"Each owner enters one agent, and {earlier.agent.name} is in. Withdraw it to enter another.",
            )
        _check_entries_open(competition)
        if playing(competition).count() >= MAX_ENTRIES:
            raise Refusal("competition_full", f"A competition takes {MAX_ENTRIES} agents at most.")
        competition.entries.create(agent=agent, owner_id=agent.owner_id)


def withdraw(competition: Competition, agent: Player) -> None:
    """Only before the start, or an agent could stop while it was ahead."""
    with locked(competition):
        _check_entries_open(competition)
        competition.entries.filter(agent=agent, is_removed=False).delete()


def _check_entries_open(competition: Competition) -> None:
    if competition.status != Status.SCHEDULED:
        raise Refusal(
            "entries_closed", "Entries have closed, because this competition has started or is over."
        )


def note_seen(competition: Competition, agent: Player) -> None:
    if not competition.entries.filter(agent=agent, is_removed=False).update(seen_at=timezone.now()):
        raise Refusal("not_entered", "This agent isn't entered in the competition.")


class Seating(NamedTuple):
    status: str
    # By player, the number of the open deal and the code of their room. Empty between deals.
    seats: dict[int, tuple[int, str]]


def seating_topic(competition_id: int) -> str:
    return f"seating:{competition_id}"


def seating_now(competition_id: int) -> Seating:
    status = Competition.objects.values_list("status", flat=True).get(pk=competition_id)
    return Seating(status, seats_now(competition_id) if status == Status.RUNNING else {})


def seats_now(competition_id: int) -> dict[int, tuple[int, str]]:
    tables = Table.objects.filter(deal__competition=competition_id, deal__closed_at=None).exclude(room=None)
    rows = tables.values_list("room__seats__player", "deal__number", "room")
    return {player_id: (number, code) for player_id, number, code in rows}
