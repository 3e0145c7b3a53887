from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.access import player_anonymised, player_removed
from accounts.locking import lock_all, tie_finder
from accounts.models import Player
from games.arena import holding, ranking
from games.arena.entries import seating_topic
from games.arena.models import Competition, Entry, Status, Table
from games.courses.models import Course
from games.rooms.models import new_code
from games.rooms.news import announce_topics

UNTITLED = "A competition"


@tie_finder
def competitions_of(players: QuerySet[Player]) -> QuerySet[Competition]:
    entered = Entry.objects.filter(agent__in=players).values("competition")
    return Competition.objects.filter(Q(holder__in=players) | Q(pk__in=entered))


@receiver(player_anonymised)
def forget_player(player: Player, **_: Any) -> None:
    """Once a competition has started, a deleted agent keeps its results, and passes from then on.

    Otherwise its owner could erase a loss, or stop while ahead. A deleted holder's competition plays on too.
    """
    # An entry that was removed stays, so that its owner can't come back with a new agent.
    Entry.objects.filter(agent=player, is_removed=False, competition__status=Status.SCHEDULED).delete()
    # A course's competition belongs to its other teachers too.
    held = Competition.objects.filter(holder=player, course=None)
    held.filter(status=Status.SCHEDULED).update(
        status=Status.CANCELLED, repeat_hours=0, note="Its holder deleted their account."
    )
    held.update(title=UNTITLED)
    Competition.objects.filter(holder=player).update(holder=None)


@receiver(player_removed)
def drop_from_standings(player: Player, **_: Any) -> None:
    """A ban takes an agent out of a competition in play. For one that is over, staff disqualify it."""
    for competition in Competition.objects.filter(status=Status.RUNNING, entries__agent=player):
        ranking.queue_update(competition)


@receiver(pre_delete, sender=Course)
def forget_course(instance: Course, **_: Any) -> None:
    """Without its course, a competition would admit anyone who had its link. So it ends, with a new link."""
    for competition in lock_all(instance.competitions.all()):
        holding.stop(competition, "Its course was deleted.")
        Competition.objects.filter(pk=competition.pk).update(key=new_code(), title=UNTITLED)


@receiver(post_save, sender=Competition)
def tell_agents_of_status(instance: Competition, **_: Any) -> None:
    announce_topics(seating_topic(instance.pk))


@receiver(post_save, sender=Table)
def tell_agents_of_table(instance: Table, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields and "room" in update_fields:
        announce_topics(seating_topic(instance.deal.competition_id))
