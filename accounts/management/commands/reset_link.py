from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import Q
from django.urls import reverse

from accounts.lookalikes import skeleton
from accounts.models import User
from accounts.this_site import site_address


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password. Pass it on to them alone."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their name on the site, email address or staff username")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = account_of(name.strip())
        parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        self.stdout.write(site_address() + reverse("account_reset_password_from_key", kwargs=parts))


def account_of(name: str) -> User:
    matches = Q(player__name_key=skeleton(name)) | Q(email__iexact=name) | Q(username__iexact=name)
    users = list(User.objects.filter(matches).select_related("player")) if name else []
    if not users:
        raise CommandError(f"No account has the name or email address {name!r}.")
    if len(users) > 1:
        choices = ", ".join(f"{user.username} (plays as {user.player.name})" for user in users)
        raise CommandError(f"That fits several accounts. Give one of these usernames: {choices}.")
    if not users[0].is_active:
        raise CommandError("That account is switched off, so it can't log in. Make it active in the admin.")
    return users[0]
