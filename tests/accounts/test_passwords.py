"""Hashing holds no lock that a move needs, and only a few hash at once."""

from threading import BoundedSemaphore

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.test import Client

from accounts import passwords
from accounts.models import User
from config.settings import accounts as real_settings
from tests.accounts.test_login import NEW_PASSWORD, link_in
from tests.accounts.visits import PASSWORD, log_in, sign_up, who


@pytest.fixture
def hashes(settings, monkeypatch):
    """For each hash that is made: whether it was in a transaction, and whether it had taken the one turn."""
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 1)
    monkeypatch.setattr(passwords, "turns", BoundedSemaphore(1))
    seen, encode = [], PBKDF2PasswordHasher.encode

    def spy(*args):
        seen.append((connection.in_atomic_block, not passwords.turns.acquire(blocking=False)))
        return encode(*args)

    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", spy)
    return seen


def test_every_page_that_hashes_takes_a_turn_outside_any_transaction(transactional_db, hashes, mailoutbox):
    client, boss = Client(), Client()
    boss.force_login(User.objects.create_superuser("boss"))
    twice = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}

    def reset():
        client.post("/accounts/password/reset/", {"email": "bea@example.com"})
        return client.post(client.get(link_in(mailoutbox[-1])).url, twice)

    for send in (
        lambda: sign_up(client),
        lambda: log_in(Client(), "Bea"),
        lambda: client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **twice}),
        reset,
        lambda: boss.post(f"/admin/accounts/user/{who(client).user_id}/password/", twice),
        lambda: boss.post("/admin/accounts/user/add/", {"username": "Cal", **twice}),
        lambda: log_in(client, "Cal", NEW_PASSWORD),
        lambda: client.post("/me/delete/", {"password": NEW_PASSWORD}),
    ):
        hashes.clear()
        assert send().status_code == 302
        assert set(hashes) == {(False, True)}


def test_the_wait_for_a_turn_has_a_limit(db, hashes, monkeypatch):
    monkeypatch.setattr(passwords, "LONGEST_WAIT_SECONDS", 0)
    with passwords.turns:
        page = sign_up(Client())
    assert (page.status_code, page["Retry-After"]) == (503, "30")
    assert not User.objects.exists()
    assert sign_up(Client()).status_code == 302
    assert User.objects.get().password.startswith("pbkdf2_sha256$")
