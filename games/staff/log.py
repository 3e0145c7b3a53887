"""Django deletes a user's lines in the log along with the user. Ours must outlast them."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password

from accounts.models import User

FORMER_STAFF = "former-staff"


def keep_log(instance: User, **kwargs: Any) -> None:
    """Hands a departing user's lines to a login that nobody can use."""
    lines = LogEntry.objects.filter(user=instance)
    if lines.exists():
        unusable = {"is_active": False, "password": make_password(None)}
        lines.update(user=User.objects.get_or_create(username=FORMER_STAFF, defaults=unusable)[0])


def staff_name(user: User) -> str:
    return "Former staff" if user.username == FORMER_STAFF else user.player.name
