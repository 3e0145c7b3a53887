import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.agents import new_agent
from accounts.models import Player, User
from accounts.players import new_guest
from accounts.tokens import agent_for_token
from tests.accounts.visits import PASSWORD, log_in, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/me/settings/", "/me/agents/", "/me/delete/"])
def test_a_visitor_is_asked_to_log_in(client, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_renaming_changes_the_name_to_log_in_with(client):
    sign_up(client)
    assert "could pass for" in client.post("/me/settings/", {"name": "Admin"}).text
    client.post("/me/settings/", {"name": "Beatrix"})
    assert log_in(Client(), "Bea").status_code == 200
    assert log_in(Client(), "Beatrix").status_code == 302


def test_deleting_an_account_anonymises_the_player_and_agents(
    client, removed, django_capture_on_commit_callbacks
):
    client.post("/name/", {"name": "Bea"})
    sign_up(client)
    bea, phone = who(client), Client()
    log_in(phone, "Bea")
    agent, token = new_agent(bea.user, "Deep")
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/me/delete/", {"password": PASSWORD})

    left = list(Player.objects.order_by("pk"))
    assert [player.name for player in left] == [f"Former player {bea.pk}", f"Former agent {agent.pk}"]
    assert removed == left and left[1].access_epoch > agent.access_epoch
    assert not User.objects.exists() and not EmailAddress.objects.exists()
    assert (who(client), who(phone), agent_for_token(token)) == (None, None, None)
    assert new_guest("Bea") != bea


def test_deleting_needs_the_password(client, ana):
    assert "your password." in client.post("/me/delete/", {"password": "a guess"}).text
    assert who(client) == ana


def test_staff_cannot_delete_their_own_log(admin_client):
    assert "A staff account" in admin_client.post("/me/delete/", {"password": "password"}).text
    assert User.objects.exists()
