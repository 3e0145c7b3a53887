"""Who may see a competition and its games."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.archive import access
from games.archive.models import FinishedGameQuerySet
from games.arena.models import Access, Competition, Entry, Table
from games.courses.models import Student, Teacher
from games.rules.refusal import Refusal


def _household(player_id: int) -> QuerySet[Player]:
    """An agent counts as its owner, so this is the player and, for an agent, the person who owns it."""
    return Player.objects.filter(Q(pk=player_id) | Q(user__agents=player_id))


def _in_their_course(player_id: int) -> Q:
    people = _household(player_id)
    return Q(course__in=Student.objects.filter(player__in=people).values("course")) | Q(
        course__in=Teacher.objects.filter(player__in=people).values("course")
    )


def visible_to(player_id: int | None) -> QuerySet[Competition]:
    """Those that this player may open, given the link. A course's are for its students and teachers."""
    return Competition.objects.filter(Q(course=None) | (_in_their_course(player_id) if player_id else Q()))


def involving(player_id: int) -> QuerySet[Competition]:
    """Those that this player holds or has entered, and those of their courses."""
    people = _household(player_id)
    entered = Entry.objects.filter(owner__player__in=people, is_removed=False).values("competition")
    return visible_to(player_id).filter(
        Q(holder__in=people) | Q(pk__in=entered) | _in_their_course(player_id)
    )


def listed_for(player_id: int | None) -> QuerySet[Competition]:
    return Competition.objects.filter(
        Q(access=Access.OPEN) | (Q(pk__in=involving(player_id)) if player_id else Q())
    )


def find(key: str, player_id: int | None) -> Competition:
    competition = Competition.objects.filter(key=key).first()
    # Every agent asks before every deal, so the costly question about courses is put only when it matters.
    if competition and (competition.course_id is None or visible_to(player_id).filter(key=key).exists()):
        return competition
    raise Refusal(
        "no_such_competition", "There is no such competition, or it is for a course that you aren't in."
    )


def games_admitted(viewer: Player) -> Q:
    """For the archive: everyone involved in a competition may see all of its games."""
    return Q(room__in=Table.objects.filter(deal__competition__in=involving(viewer.pk)).values("room"))


def games_of(competition: Competition, viewer: Player | None) -> FinishedGameQuerySet:
    return access.visible_to(viewer).filter(room__arena_table__deal__competition=competition)
