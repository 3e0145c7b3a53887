import pytest
from django.core import serializers
from django.core.exceptions import ValidationError

from accounts.agents import new_agent
from accounts.models import AgentToken, Player, User
from accounts.removal import ban, unban
from accounts.tokens import agent_for_token
from tests.accounts.visits import epoch


def test_a_token_is_shown_once_and_stored_only_as_a_hash(client, ana):
    page = client.post("/me/agents/", {"name": "Ana's bot"})
    token = page.context["token"]
    agent = agent_for_token(f"{token}\n")
    assert (agent.name, agent.kind, agent.owner) == ("Ana's bot", "agent", ana.user)
    assert token in page.text and "no-store" in page["Cache-Control"]
    assert token not in client.get("/me/agents/").text
    assert token[-20:] not in serializers.serialize("json", AgentToken.objects.all())
    assert [agent_for_token(wrong) for wrong in ("", token[:-1], "\ud800\x00")] == [None] * 3


def test_reissuing_or_revoking_ends_the_old_token_and_its_sockets(client, ana):
    agent, old = new_agent(ana.user, "Deep")
    new = client.post(f"/me/agents/{agent.pk}/token/").context["token"]
    assert (agent_for_token(old), agent_for_token(new), epoch(agent)) == (None, agent, agent.access_epoch + 1)
    assert "No token" in client.post(f"/me/agents/{agent.pk}/revoke/", follow=True).text
    assert (agent_for_token(new), epoch(agent)) == (None, agent.access_epoch + 2)


def test_an_agent_is_renamed_under_the_same_rules(client, ana):
    agent, _ = new_agent(ana.user, "Deep")
    assert "too close" in client.post(f"/me/agents/{agent.pk}/name/", {"name": "Sharp bot"}, follow=True).text
    client.post(f"/me/agents/{agent.pk}/name/", {"name": "Deeper"})
    assert Player.objects.get(pk=agent.pk).name == "Deeper"


@pytest.mark.parametrize("action", ["token", "revoke", "name"])
def test_another_users_agent_is_out_of_reach(client, ana, action):
    agent, token = new_agent(User.objects.create_user("Bea"), "Deep")
    assert client.post(f"/me/agents/{agent.pk}/{action}/", {"name": "Mine"}).status_code == 404
    assert agent_for_token(token).name == "Deep"


def test_the_limit_is_stated_and_kept(client, ana, settings):
    settings.AGENTS_PER_USER = 1
    new_agent(ana.user, "Deep")
    assert "The limit is 1" in client.post("/me/agents/", {"name": "Deeper"}).text
    assert ana.user.agents.count() == 1


def test_a_ban_on_the_owner_stops_their_agents(ana, removed, django_capture_on_commit_callbacks):
    agent, token = new_agent(ana.user, "Deep")
    with django_capture_on_commit_callbacks(execute=True):
        ban(ana)
    assert (agent_for_token(token), removed) == (None, [ana, agent])
    assert (epoch(ana), epoch(agent)) == (1, agent.access_epoch + 1)
    with pytest.raises(ValidationError, match="banned"):
        new_agent(ana.user, "Deeper")
    unban(ana)
    assert agent_for_token(token) == agent
    ban(agent)
    assert agent_for_token(token) is None


def test_deleting_an_agent_frees_its_name_and_place_and_ends_its_token(client, ana, settings):
    settings.AGENTS_PER_USER = 1
    agent, token = new_agent(ana.user, "Pet")
    page = f"/me/agents/{agent.pk}/delete/"
    assert page in client.get("/me/agents/").text
    assert "can't be undone" in client.get(page).text and agent_for_token(token) == agent
    client.post(page)
    agent.refresh_from_db()
    assert (agent.name, agent_for_token(token)) == (f"Former agent {agent.pk}", None)
    assert client.post(page).status_code == 404

    ban(again := new_agent(ana.user, "Pet")[0])
    assert "during a ban" in client.post(f"/me/agents/{again.pk}/delete/", follow=True).text
    assert ana.user.agents.get() == again
