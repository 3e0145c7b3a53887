"""Clears away guests whose cookie has expired, and who therefore can never come back."""

from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone

from accounts.models import GuestArrival, Player
from accounts.removal import anonymise_guest

CLEARED_PER_RUN = 1000


def clear_abandoned() -> None:
    """One who played is anonymised instead of deleted, which frees the name and keeps the records."""
    call_command("clearsessions")
    GuestArrival.objects.filter(at__lt=timezone.now() - timedelta(hours=1)).delete()
    expired = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=1)
    guests = Player.objects.filter(
        kind=Player.Kind.PERSON, user=None, signed_up_at=None, anonymised_at=None, seen_at__lt=expired
    )
    for guest in guests[:CLEARED_PER_RUN]:
        try:
            with transaction.atomic():
                guest.delete()
        except ProtectedError:
            anonymise_guest(guest)
