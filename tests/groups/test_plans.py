import pytest
from django.utils.html import escape

from games.groups import membership, plans, rounds
from games.groups.models import SETUP_FIELDS, Group
from tests.groups.test_groups import SETUP, group_of, message
from tests.support.play import guest

pytestmark = pytest.mark.django_db


def as_shown(form):
    return {field.name: field.value() for field in form if field.value() not in (None, False)}


@pytest.mark.parametrize("key", ["winners_curse", "call_markets", "odds_and_edge"])
def test_a_host_runs_a_plan_round_by_round(client, host, key):
    desk = client.post("/groups/new/", {**SETUP, "plan": key}).url
    group = Group.objects.get()
    for _ in range(8):
        membership.join(group, guest())
    page = client.get(desk)
    for number, step in enumerate(plans.plan_named(key).steps, start=1):
        assert all(escape(words) in page.text for words in step.say)
        page = client.post(desk, as_shown(page.context["form"]), follow=True)
        round_ = group.latest_round()
        assert round_.step == number
        assert {name: getattr(round_, name) for name in SETUP_FIELDS} == plans.setup_of(step)
        assert all(escape(question.text) in page.text for question in step.ask)
        rounds.end_round(group)
    assert page.context["step"] is None


def test_a_host_can_skip_a_step_or_play_a_round_of_their_own(client, host):
    group = group_of(host, 2, **plans.setup_for("winners_curse"))
    desk = group.get_absolute_url()
    client.post(desk, as_shown(client.get(desk, {"step": 0}).context["form"]))
    assert (group.latest_round().step, client.get(desk).context["step_number"]) == (None, 1)
    # A second host's page was drawn before that round, so it loads again.
    assert client.get(f"{desk}desk/", {"round": 0})["HX-Redirect"] == desk
    rounds.end_round(group)

    page = client.post(desk, as_shown(client.get(desk, {"step": 2}).context["form"]))
    assert "needs at least 6 players" in message(page) and page.context["step_number"] == 2
    client.post(desk, as_shown(client.get(desk, {"step": 3}).context["form"]))
    assert group.latest_round().step == 3
    assert {client.get(desk, {"step": text}).status_code for text in ("x", "-1", "9" * 5000)} == {200}
