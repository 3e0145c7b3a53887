"""Where Burncard departs from allauth's defaults."""

import secrets
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest

from accounts.lookalikes import skeleton
from accounts.models import LONGEST_NAME, BarredName, Player, User
from games.files.text import JOINERS


def _user_called(name: str) -> User | None:
    if len(name) > LONGEST_NAME:
        return None
    # Two names can have been taken before they counted as alike. The later one keeps its old key.
    keys = Q(player__name_key=skeleton(name)), Q(player__name__iexact=name)
    for user in chain.from_iterable(User.objects.filter(key).select_related("player") for key in keys):
        # Failures are throttled by the lowercased login, so other spellings of a name must not work.
        if user.player.name.strip(JOINERS + " ").lower() == name.lower():
            return user
    return None


def _user_renamed_from(name: str) -> User | None:
    """The latest user whom staff took this name from."""
    if len(name) > LONGEST_NAME:
        return None
    bars = BarredName.objects.filter(name_key=skeleton(name), player__user__isnull=False).order_by("-pk")
    return next((bar.player.user for bar in bars if bar.name.lower() == name.lower()), None)


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """Takes a player's name, or one that staff took from them, as well as an email address or a username."""

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        for find in _user_called, _user_renamed_from:
            if (named := find(username)) and self._check_password(named, password):
                return named
        return super()._authenticate_by_username(username, password)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password don't match an account.",
        "email_password_mismatch": "That email address and password don't match an account.",
        "email_taken": "An account already has this address. Log in, or reset its password.",
        "too_many_login_attempts": "Too many failed attempts. Try again in five minutes.",
    }

    def new_user(self, request: HttpRequest) -> User:
        user = User()
        # A stand-in, never saved, so that none is made by default. The form attaches the real one.
        user.player = Player()
        return user

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """allauth's own would hash the password here, inside the sign-up's transaction."""
        user.email, user.password = form.cleaned_data["email"], form.password_hash
        self.populate_username(request, user)
        if commit:
            user.save()
        return user

    def populate_username(self, request: HttpRequest, user: User) -> None:
        # The public name belongs to the Player, and can change.
        user.username = f"user-{secrets.token_hex(8)}"

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth adds the request's host, which would give fresh tries under each of the site's names.
        return credentials.get("email", credentials.get("username", "")).lower()

    def get_reset_password_from_key_url(self, key: str) -> str:
        url: str = super().get_reset_password_from_key_url(key)
        return settings.SITE_URL + urlsplit(url).path if settings.SITE_URL else url
