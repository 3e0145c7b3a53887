from django.db.models import QuerySet

from accounts.models import Player, User


def staff_who_may(permission: str) -> QuerySet[Player]:
    """Whom to tell about work that is waiting on the desk."""
    return Player.objects.filter(user__in=User.objects.with_perm(permission).filter(is_staff=True))
