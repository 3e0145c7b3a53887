from typing import Any

from django.dispatch import receiver

from accounts.access import guest_logged_in
from accounts.models import Player
from games.groups import membership
from games.groups.models import Group, Member


@receiver(guest_logged_in)
def move_memberships(guest: Player, player: Player, **_: Any) -> None:
    """Where the account is a member already, or was removed, its own place stands."""
    for group in Group.objects.filter(members__player=guest).order_by("pk"):
        with membership.locked(group):
            status = group.status_of(player)
            if status in (Member.Status.IN, Member.Status.REMOVED):
                membership.leave(group, guest, removed=status == Member.Status.REMOVED)
                group.members.filter(player=guest).delete()
            else:
                group.members.filter(player=player).delete()
                group.members.filter(player=guest).update(player=player)
