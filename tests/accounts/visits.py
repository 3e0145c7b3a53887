from django.contrib.auth import get_user

from accounts.models import Player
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
