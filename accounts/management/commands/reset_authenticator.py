from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandParser

from accounts.access import close_sockets
from accounts.management.commands.reset_link import account_of


class Command(BaseCommand):
    help = "Remove someone's authenticator app and recovery codes, so that they can log in and add another."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="their name on the site, email address or staff username")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = account_of(name.strip())
        removed, _ = Authenticator.objects.filter(user=user).delete()
        # The lost phone may be logged in, and could otherwise add an app of its own.
        for session in Session.objects.iterator():
            if session.get_decoded().get(SESSION_KEY) == str(user.pk):
                session.delete()
        close_sockets(user.player)
        self.stdout.write(f"{user} now logs in without a code." if removed else f"{user} has no app.")
