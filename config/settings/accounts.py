"""Logins, guests, agents and mail."""

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import env, text

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.login.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
PASSWORD_HASHERS = ["accounts.passwords.LimitedHasher", *global_settings.PASSWORD_HASHERS[1:]]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# A guest's history lasts only as long as their session.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# How long each process keeps its copy of the settings that staff edit.
SITE_KEPT_SECONDS = 5

AGENTS_PER_USER = env.int("BURNCARD_AGENTS_PER_USER", 5)
# From one network address: a class of 200, with room for second tries and the next class.
GUESTS_PER_HOUR = env.int("BURNCARD_GUESTS_PER_HOUR", 600)
NEW_ROOMS_PER_MINUTE = env.int("BURNCARD_NEW_ROOMS_PER_MINUTE", 20)
# How many proxies of ours add to X-Forwarded-For. With none, that header is ignored.
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("BURNCARD_TRUSTED_PROXY_COUNT", 0)

ACCOUNT_ADAPTER = "accounts.login.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.sign_up.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
# `accounts.confirmation` sends the links. allauth would either hold up the login or reveal a taken address.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address with no account gets a mail too, so that reporting a failed mail gives nothing away.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = True
# Tight for one account, and loose for one address, which may be a whole classroom.
# They are counted in the cache, which every process shares.
ACCOUNT_RATE_LIMITS = {
    "login": "600/m/ip",
    "login_failed": "300/5m/ip,5/5m/key",
    "signup": "600/h/ip",
    "reset_password": "200/h/ip",
    "reset_password_from_key": "200/m/ip",
}

MFA_ADAPTER = "accounts.second_factor.Adapter"
MFA_FORMS = {
    "authenticate": "accounts.forms.CodeForm",
    "reauthenticate": "accounts.forms.CodeAgainForm",
    "activate_totp": "accounts.forms.FirstCodeForm",
}
# An unconfirmed address keeps nobody else from it, so an app on such an account locks nobody out.
MFA_ALLOW_UNVERIFIED_EMAIL = True
# One step of 30 s either way, for a slow typist or a phone whose clock is off.
MFA_TOTP_TOLERANCE = 1

SOCIALACCOUNT_ADAPTER = "accounts.providers.Adapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.sign_up.ProviderSignupForm"}
# The public name is for them to choose.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True


def _provider(name: str, /, **more: object) -> dict[str, object]:
    """Empty unless its keys are set."""
    if not (client_id := text(f"BURNCARD_{name}_CLIENT_ID")):
        return {}
    if not (secret := text(f"BURNCARD_{name}_SECRET")):
        raise ImproperlyConfigured(f"BURNCARD_{name}_CLIENT_ID is set, so set BURNCARD_{name}_SECRET too.")
    return {"APPS": [{"client_id": client_id, "secret": secret, **more}]}


_oidc_url = text("BURNCARD_OIDC_URL").strip().rstrip("/")
if text("BURNCARD_OIDC_CLIENT_ID") and not _oidc_url.startswith(("https://", "http://127.0.0.1:")):
    raise ImproperlyConfigured("Set BURNCARD_OIDC_URL to the provider's issuer, which starts with https://.")
_providers = {
    "google": _provider("GOOGLE"),
    "discord": _provider("DISCORD"),
    "openid_connect": _provider(
        "OIDC",
        provider_id="sso",
        name=text("BURNCARD_OIDC_NAME") or "Single sign-on",
        settings={"server_url": _oidc_url},
    ),
}
SOCIALACCOUNT_PROVIDERS = {name: provider for name, provider in _providers.items() if provider}

vars().update(env.email_url_config(text("EMAIL_URL") or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = text("BURNCARD_EMAIL_FROM", "Burncard <burncard@localhost>")
