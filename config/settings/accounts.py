"""Logins, guests, agents and mail."""

from django.conf import global_settings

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
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
# An address serves only to reset a password, and a site among friends has no mail server to confirm one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address with no account gets a mail too, so that reporting a failed mail gives nothing away.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Burncard: "
# Tight for one account, and loose for one address, which may be a whole classroom.
# They are counted in the cache, which every process shares.
ACCOUNT_RATE_LIMITS = {
    "login": "600/m/ip",
    "login_failed": "300/5m/ip,5/5m/key",
    "signup": "600/h/ip",
    "reset_password": "200/h/ip",
    "reset_password_from_key": "200/m/ip",
}
SOCIALACCOUNT_PROVIDERS: dict[str, object] = {}

vars().update(env.email_url_config(text("EMAIL_URL") or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = text("BURNCARD_EMAIL_FROM", "Burncard <burncard@localhost>")
