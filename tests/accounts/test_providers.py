import runpy
import time

import pytest
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from playwright.sync_api import expect

from accounts.confirmation import confirmed_address
from accounts.models import Invitation, User
from config.settings import accounts as accounts_settings
from tests.accounts.provider import KEYS, SIGN_UP, running_provider, visit
from tests.accounts.visits import add_app, code_from, confirm, set_site, sign_up, who

pytestmark = pytest.mark.django_db


def providers_from_the_environment():
    return runpy.run_path(accounts_settings.__file__)["SOCIALACCOUNT_PROVIDERS"]


@pytest.fixture
def provider(settings, monkeypatch):
    with running_provider() as server:
        for name in "GOOGLE", "DISCORD", "OIDC":
            monkeypatch.setenv(f"BURNCARD_{name}_CLIENT_ID", KEYS["client_id"])
            monkeypatch.setenv(f"BURNCARD_{name}_SECRET", KEYS["secret"])
        monkeypatch.setenv("BURNCARD_OIDC_URL", server.url)
        monkeypatch.setenv("BURNCARD_OIDC_NAME", "Campus")
        settings.SOCIALACCOUNT_PROVIDERS = providers_from_the_environment()
        for adapter, profile in (GoogleOAuth2Adapter, "identity_url"), (DiscordOAuth2Adapter, "profile_url"):
            ends = {"authorize_url": "authorization", "access_token_url": "token", profile: "userinfo"}
            for attribute, path in ends.items():
                monkeypatch.setattr(adapter, attribute, f"{server.url}/{path}")
        yield server


def join(client, name="Bea", email="bea@example.com"):
    visit(client)
    return client.post(SIGN_UP, {"name": name, "email": email})


@pytest.mark.parametrize("name", ["oidc/sso", "google", "discord"])
def test_a_guest_signs_up_with_their_games_and_another_logs_in_with_theirs(provider, mailoutbox, name):
    provider.person |= {"id": "1", "verified": True}
    first, second = Client(), Client()
    for client in first, second:
        client.post("/play/auction/practice/")
    guest = who(first)
    assert f'value="{guest.name}"' in visit(first, name, "next=/train/").text
    assert first.post(SIGN_UP, {"name": "Bea", "email": "bea@example.com"}).url == "/train/"
    assert who(first) == guest and confirmed_address(who(first).user) and not mailoutbox
    other_guest = who(second)
    visit(second, name)
    assert who(second) == guest and not other_guest.seats.filter(seated=True).exists()
    assert guest.seats.count() == 2


@pytest.mark.parametrize(("here", "there"), [(True, True), (True, False), (False, True), (False, False)])
def test_an_address_joins_two_accounts_only_if_both_sides_confirmed_it(
    client, ana, provider, mailoutbox, here, there
):
    if here:
        client.post("/accounts/email/send/")
        confirm(client, mailoutbox)
    provider.person |= {"email": "ana@example.com", "email_verified": there}
    join(visitor := Client(), "Xia", "ana@example.com")
    assert (who(visitor) == ana) == (here and there) == ana.user.socialaccount_set.exists()
    assert User.objects.get(email="ana@example.com") == ana.user


def test_a_squatters_unconfirmed_sign_up_gains_nothing_from_the_owners_login(provider):
    sign_up(squatter := Client(), "Mallory")
    join(bea := Client())
    assert who(bea).name == "Bea" and who(squatter).user.must_confirm


def test_a_provider_goes_round_no_limit_on_signing_up(provider, mailoutbox):
    set_site(sign_up="invited")
    assert "You need an invitation" in visit(Client()).text
    set_site(sign_up="domains", domains="example.edu", members_only=True)
    client = Client()
    assert "addresses at example.edu" in join(client).text
    join(client, email="typed@example.edu")
    assert client.get("/").status_code == 403 and mailoutbox[0].to == ["typed@example.edu"]
    provider.person |= {"sub": "2", "email": "cal@example.com"}
    (client := Client()).get(Invitation.objects.create().get_absolute_url())
    join(client, "Cal", "cal@example.com")
    assert client.get("/").status_code == 200 and Invitation.objects.get().uses_left == 0


def test_a_member_connects_a_provider_and_it_still_asks_for_their_code(client, ana, provider):
    assert "Type your password" in visit(client, query="process=connect").text
    client.post("/accounts/reauthenticate/", {"password": "seven burn cards"})
    assert "Disconnect" in client.get("/accounts/3rdparty/").text
    secret, phone = add_app(ana.user), Client()
    assert "Enter your code" in visit(phone).text and who(phone) is None
    phone.post("/accounts/2fa/authenticate/", {"code": code_from(secret)})
    assert who(phone) == ana


def test_someone_with_no_password_logs_in_again_to_delete_their_account(client, provider, time_machine):
    join(client)
    time_machine.move_to(time.time() + 600)
    for path in "/me/delete/", "/accounts/email/", "/accounts/password/set/", "/accounts/2fa/totp/activate/":
        assert "Continue with Campus" in client.post(path, follow=True).text
    assert "Delete my account" in visit(client, query="next=/me/delete/").text
    client.post("/me/delete/")
    assert not User.objects.exists()


@pytest.mark.parametrize("path", ["/.well-known/openid-configuration", "/token", "/userinfo"])
@pytest.mark.parametrize("fault", [400, 500, "hang"])
def test_a_provider_that_fails_or_hangs_gets_a_plain_page(client, provider, settings, path, fault):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.2 if fault == "hang" else 5
    provider.faults[path] = fault
    assert "Nothing has changed" in visit(client).text


def test_a_refusal_an_unset_provider_and_half_its_keys_are_each_explained(
    client, provider, settings, monkeypatch
):
    provider.person = None
    assert "Login cancelled" in visit(client).text
    settings.SOCIALACCOUNT_PROVIDERS = {}
    assert client.post("/accounts/google/login/").status_code == 404
    assert "Continue with" not in client.get("/accounts/login/").text
    monkeypatch.delenv("BURNCARD_GOOGLE_SECRET")
    with pytest.raises(ImproperlyConfigured, match="BURNCARD_GOOGLE_SECRET"):
        providers_from_the_environment()


def test_a_browser_gets_through_the_security_policy(provider, live_server, browse):
    page, home = browse(width=375), live_server.url.replace("localhost", "127.0.0.1")
    page.goto(f"{home}/accounts/login/")
    page.get_by_role("button", name="Continue with Campus").click()
    page.get_by_label("Name", exact=True).fill("Bea")
    page.get_by_role("button", name="Sign up").click()
    expect(page).to_have_url(f"{home}/")
    assert User.objects.get().player.name == "Bea"
