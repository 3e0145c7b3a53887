"""Keeps the names in one group apart. A guest's nickname need not differ from anyone's outside it."""

from django.db.models import Q, QuerySet

from accounts import players
from accounts.models import Player
from games.groups.models import Group, Member
from games.groups.organisers import home_of


def scope_of(group: Group) -> str:
    home = home_of(group)
    return home.name_scope if home else f"group-{group.pk}"


def _people_in(groups: list[int]) -> Q:
    members = Member.objects.filter(group__in=groups, status=Member.Status.IN)
    return Q(pk__in=members.values("player")) | Q(pk__in=Group.objects.filter(pk__in=groups).values("host"))


def companions(player: Player, scope: str) -> Q:
    """Everyone in the player's open groups, and in the group whose scope their name is to have."""
    groups = [group.pk for group in open_groups_of(player)] if player.pk else []
    if scope.startswith("group-"):
        groups.append(int(scope.removeprefix("group-")))
    return _people_in(groups)


def open_groups_of(player: Player) -> QuerySet[Group]:
    joined = player.memberships.filter(status=Member.Status.IN).values("group")
    return Group.objects.filter(Q(pk__in=joined) | Q(host=player), finished_at=None)


def tell_apart(group: Group, player: Player) -> None:
    players.tell_apart(player, Player.objects.filter(_people_in([group.pk])))
