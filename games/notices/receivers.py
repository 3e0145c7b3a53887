from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.notices.models import Device


@receiver(post_save, sender=User)
def forget_devices_with_the_old_password(instance: User, **kwargs: Any) -> None:
    """A new password logs out the other devices, though their sessions stay in the database."""
    if getattr(instance, "_password", None) is not None:
        Device.objects.filter(player__user=instance).delete()
