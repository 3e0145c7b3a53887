"""Confirmed addresses, and what waits for one."""

from allauth.account.models import EmailAddress
from django.db.models import Q

from accounts.access import refuse_if_banned
from accounts.models import Player, Site, User
from accounts.this_site import mail_works, this_site
from games.rules.refusal import Refusal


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
            "Ranked games and competitions need a confirmed email address. Open the link that we sent you.",
        )
