"""Confirmed addresses, and what waits for one."""

import logging

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest

from accounts.access import refuse_if_banned
from accounts.connections import release_connection
from accounts.locking import locked
from accounts.models import Player, Site, User
from accounts.this_site import mail_works, this_site
from accounts.throttle import Throttle
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)

mails_from_one_user = Throttle("confirmation-from", most=10, minutes=60)
mails_to_one_address = Throttle("confirmation-to", most=3, minutes=10)


def confirmed_address(user: User | None) -> str:
    """The only address to which anything but a confirmation or a password reset may go. Empty if none."""
    if user and EmailAddress.objects.filter(user=user, verified=True, email__iexact=user.email).exists():
        return user.email
    return ""


def must_confirm(player: Player) -> bool:
    """An agent waits for its owner. Nobody waits for a mail that the site can no longer send."""
    if not (mail_works() or this_site().sign_up == Site.SignUp.DOMAINS):
        return False
    return User.objects.filter(Q(pk=player.user_id) | Q(pk=player.owner_id), must_confirm=True).exists()


def check_may_compete(player: Player) -> None:
    """Raises Refusal unless this person or agent may play ranked games and enter competitions."""
    refuse_if_banned(player)
    if player.is_guest:
        raise Refusal(
            "sign_up_first", "This needs an account. Anything you played as a guest comes with you."
        )
    if must_confirm(player):
        raise Refusal(
            "confirm_first",
            "Ranked games and competitions need a confirmed email address. "
            "Open the link that we sent you, or get another in Settings.",
        )


def waiting_address(user: User) -> str:
    """The address that is yet to be confirmed: a new one that they asked for, or else their own."""
    asked_for = (
        EmailAddress.objects.filter(user=user, verified=False).exclude(email__iexact=user.email).last()
    )
    return asked_for.email if asked_for else "" if confirmed_address(user) else user.email


def users_waiting_for(email: str) -> list[User]:
    """The latest few accounts that signed up with this address, and have no other."""
    return list(User.objects.filter(email="", emailaddress__email=email.lower()).order_by("-pk")[:3])


def ask_to_confirm(request: HttpRequest, user: User, email: str) -> None:
    """Mails a link. The account gets the address only when the link is opened.

    If another account has the address, it is sent a note with no link. The visitor sees no difference.
    """
    email = email.lower()
    with locked(user):
        rows = EmailAddress.objects.filter(user=user)
        rows.filter(verified=False).exclude(email__in=[email, user.email.lower()]).delete()
        address = rows.get_or_create(user=user, email=email)[0]
    if not (mails_from_one_user.spend(user.pk) and mails_to_one_address.spend(email)):
        messages.error(request, "We have sent several emails already. Look for those, or try again later.")
        return
    is_taken = email != user.email.lower() and user.others_with_email(email).exists()
    release_connection()
    try:
        if is_taken:
            get_adapter().send_account_already_exists_mail(email)
        else:
            address.send_confirmation(request)
    except OSError:
        logger.exception("The mail server did not take a message.")
        messages.error(request, "We couldn't send you an email just now. Ask for another in Settings.")
    else:
        messages.success(request, f"We have sent an email to {email}. Open its link to confirm the address.")
