import re
import time
from base64 import b32decode

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor import totp
from django.contrib.auth import get_user

from accounts.models import Player, Site
from accounts.visitors import player_of

PASSWORD = "seven burn cards"


def who(client):
    return player_of(get_user(client), client.session)


def epoch(player):
    return Player.objects.get(pk=player.pk).access_epoch


def sign_up(client, name="Bea", email="bea@example.com", password=PASSWORD, **extra):
    return client.post("/accounts/signup/", {"name": name, "email": email, "password1": password, **extra})


def log_in(client, login, password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def link_in(mail):
    return re.search(r"https?://\S+", mail.body)[0]


def confirm(client, mailoutbox):
    return client.post(link_in(mailoutbox[-1]))


def add_app(user):
    """Gives the authenticator app's secret."""
    TOTP.activate(user, secret := generate_totp_secret())
    return secret


def code_from(secret):
    """As a phone works it out, by another library than the site's."""
    return totp.TOTP(b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def set_site(**choices):
    Site.objects.update_or_create(pk=1, defaults=choices)
