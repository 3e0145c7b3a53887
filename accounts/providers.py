"""Logging in with Google, Discord or an OpenID Connect provider."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.discord import views as discord
from allauth.socialaccount.providers.google import views as google
from allauth.socialaccount.providers.openid_connect import views as openid_connect
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.models import User

View = Callable[..., HttpResponse]


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def authenticate_by_email(self, sociallogin: SocialLogin) -> tuple[User, str] | None:
        """An address leads to an account only if both the provider and this site have confirmed it."""
        for email in vouched_addresses(sociallogin):
            if user := User.objects.filter(emailaddress__email=email, emailaddress__verified=True).first():
                return user, email
        return None


def vouched_addresses(sociallogin: SocialLogin) -> list[str]:
    return [address.email.lower() for address in sociallogin.email_addresses if address.verified]


def _step(view: View, *, leaves: bool = False) -> View:
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            response = view(request, **kwargs)
        except SocialApp.DoesNotExist:
            raise Http404 from None
        except OSError:  # Every error of `requests` is one.
            return render(request, "socialaccount/authentication_error.html", status=HTTPStatus.BAD_GATEWAY)
        if leaves and response.status_code == HTTPStatus.FOUND:
            # The policy's form-action binds every redirect after a form, and a provider may pass the
            # visitor on to any host. A page in between ends the form's journey here.
            return render(request, "socialaccount/leaving.html", {"address": response["Location"]})
        return response

    return guarded


# allauth's own lists add routes for tokens and remote logouts, which this site has no use for.
urlpatterns = [
    route
    for prefix, name, login, callback in [
        ("google", "google", google.oauth2_login, google.oauth2_callback),
        ("discord", "discord", discord.oauth2_login, discord.oauth2_callback),
        ("oidc/<slug:provider_id>", "openid_connect", openid_connect.login, openid_connect.callback),
    ]
    for route in (
        path(f"{prefix}/login/", _step(login, leaves=True), name=f"{name}_login"),
        path(f"{prefix}/login/callback/", _step(callback), name=f"{name}_callback"),
    )
]
