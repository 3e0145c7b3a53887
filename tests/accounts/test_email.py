from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client

from accounts.forms import ChangeEmailForm
from accounts.models import User
from tests.accounts.visits import PASSWORD, log_in, sign_up, who
from tests.support.racing import race

pytestmark = pytest.mark.usefixtures("no_mail")


def test_sign_ups_at_once_cannot_share_an_address(transactional_db):
    spellings = {"Bea": "bea@example.com", "Cal": "BEA@example.com", "Dee": "Bea@Example.com"}
    pages = race(*(partial(sign_up, Client(), name, email) for name, email in spellings.items()))
    assert User.objects.count() == 1
    assert all(page.status_code < 400 for page in pages)


def test_the_database_refuses_a_second_holder_but_not_a_second_blank(ana):
    with pytest.raises(ValidationError, match="has this address"):
        User.objects.create_user("Bea", "ANA@example.com")
    assert User.objects.create_user("Cal") and User.objects.create_user("Dee")


def test_losing_an_address_at_the_last_moment_is_an_error_on_the_form(client, ana, monkeypatch):
    User.objects.create_user("Bea", "bea@example.com")
    monkeypatch.setattr(ChangeEmailForm, "clean_email", lambda form: form.cleaned_data["email"])
    page = client.post("/accounts/email/", {"email": "bea@example.com", "password": PASSWORD})
    assert "Another account has this address" in page.text


def test_twins_from_before_the_constraint_keep_their_address_and_their_login(transactional_db):
    users = [
        User.objects.create_user(name, f"{name.lower()}@x.test", name + PASSWORD) for name in ("Ana", "Bea")
    ]
    [unique_email] = User._meta.constraints
    with connection.schema_editor() as editor:
        editor.remove_constraint(User, unique_email)
    User.objects.filter(username="Bea").update(email="ana@x.test")
    with connection.schema_editor() as editor:
        import_module("accounts.migrations.0004_unique_email_and_barred_names").mark_twins(apps, editor)
    with connection.schema_editor() as editor:
        editor.add_constraint(User, unique_email)

    assert list(User.objects.order_by("pk").values_list("shares_email", flat=True)) == [False, True]
    for user in users:
        log_in(client := Client(), "ana@x.test", user.username + PASSWORD)
        assert who(client) == user.player
    client.post("/accounts/email/", {"email": "bea@x.test", "password": "Bea" + PASSWORD})
    assert not User.objects.filter(shares_email=True).exists()
