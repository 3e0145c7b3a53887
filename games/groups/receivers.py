from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.access import guest_logged_in, player_renamed
from accounts.locking import tie_finder
from accounts.models import Player
from games.groups import membership, nicknames
from games.groups.models import Group, Member


@tie_finder
def groups_of(players: QuerySet[Player]) -> QuerySet[Group]:
    joined = Member.objects.filter(player__in=players).values("group")
    return Group.objects.filter(pk__in=joined.union(Group.objects.filter(host__in=players).values("pk")))


@receiver(guest_logged_in)
def move_memberships(guest: Player, player: Player, **_: Any) -> None:
    """Where the account is a member already, or was removed, its own place stands."""
    for group in Group.objects.filter(members__player=guest).order_by("pk"):
        status = group.status_of(player)
        if status in (Member.Status.IN, Member.Status.REMOVED):
            membership.leave(group, guest, removed=status == Member.Status.REMOVED)
            group.members.filter(player=guest).delete()
        else:
            group.members.filter(player=player).delete()
            group.members.filter(player=guest).update(player=player)
            nicknames.tell_apart(group, player)


@receiver(player_renamed)
def keep_names_apart(player: Player, **_: Any) -> None:
    """A name that is free on the site may still be some guest's nickname in one of the player's groups."""
    if not player.name_scope:
        for group in nicknames.open_groups_of(player):
            nicknames.tell_apart(group, player)
