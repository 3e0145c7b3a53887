"""Keeps players and sockets in step with users, whether a page, the admin or a command made the change."""

from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import user_logged_in as login_completed
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import F
from django.db.models.signals import post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.access import close_sockets, guest_logged_in
from accounts.confirmation import confirmed_address
from accounts.enrolment import CLAIM_FIELD, may_take_over
from accounts.locking import locked_with_ties
from accounts.models import Player, User
from accounts.players import register_by_username
from accounts.removal import anonymise
from accounts.this_site import mail_works
from accounts.visitors import GUEST_KEY
from games.rules.refusal import Refusal


@receiver(pre_save, sender=User)
def forget_former_address(instance: User, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    """allauth keeps a copy of the address, which says whether it is confirmed."""
    if instance.pk and not raw and "email" in (update_fields or ["email"]):
        stored = EmailAddress.objects.filter(user=instance, email__iexact=F("user__email"))
        stored.exclude(email__iexact=instance.email).delete()


@receiver(post_save, sender=User)
def follow_user(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if raw:
        return
    if created:
        # The sign-up page brings a player of its own.
        if not hasattr(instance, "player"):
            register_by_username(instance)
        return
    if instance.shares_email and not instance.others_with_email(instance.email).exists():
        instance.shares_email = False
        User.objects.filter(pk=instance.pk).update(shares_email=False)
    if not instance.is_active:
        for player in [instance.player, *instance.agents.order_by("pk")]:
            close_sockets(player)
    # Django keeps a new password here from `set_password` until the save is over.
    elif getattr(instance, "_password", None) is not None:
        close_sockets(instance.player)


@receiver(pre_delete, sender=User)
def anonymise_deleted_user(instance: User, **kwargs: Any) -> None:
    for player in Player.objects.filter(user=instance):
        anonymise(player)


@receiver(user_logged_in)
def bring_guest_along(request: HttpRequest, user: User, **kwargs: Any) -> None:
    claim = request.session.pop(CLAIM_FIELD, None)
    # A guest who has just signed up has a user by now, and needs no moving.
    guests = Player.objects.filter(pk=request.session.pop(GUEST_KEY, None), user=None, anonymised_at=None)
    if not (guest := guests.first()):
        return
    if not may_take_over(guest, claim):
        close_sockets(guest)
        advice = "If that is you, open your personal link to move your place and marks to this account."
        messages.info(
            request, f"{guest.name} has been signed out of this device. {advice}", fail_silently=True
        )
        return
    # The account may have been deleted at this very moment, and then the guest keeps what is theirs.
    with suppress(Refusal), locked_with_ties(guests, user.player) as still_guests:
        for guest in still_guests:
            if not (guest.banned_at or user.player.banned_at):
                guest_logged_in.send(Player, guest=guest, player=user.player)
            guest.barred_names.update(player=user.player)
            close_sockets(guest)


@receiver(login_completed)
def invite_to_confirm(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if mail_works() and user.email and not confirmed_address(user):
        messages.info(request, "Your email address isn't confirmed yet. You can confirm it in Settings.")


@receiver(user_logged_out)
def close_sockets_on_logout(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    # Django ends the session only after this signal, which would leave time for a socket to reconnect.
    request.session.flush()
    if user:
        close_sockets(user.player)
