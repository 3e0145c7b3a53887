import pytest
from django.apps import apps

from accounts.models import Player, User
from accounts.personal_data import holdings
from games.archive.models import FinishedGame, Visibility
from tests.accounts.visits import PASSWORD, add_app
from tests.courses.classroom import Classroom
from tests.support.follow_ups import drain
from tests.support.play import bid, member, private_room, public_room, run_out

pytestmark = pytest.mark.django_db


def test_every_field_that_points_at_a_person_is_declared():
    pointers = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.local_fields, *model._meta.local_many_to_many)
        if field.related_model in (Player, User)
    }
    declared = {f"{holding.model._meta.label}.{holding.field}" for holding in holdings}
    assert pointers - declared == {"accounts.Player.user"}, "declare these in the app's personal_data.py"


def test_the_download_holds_a_members_life_and_deleting_leaves_only_what_is_declared(client, ana):
    room = public_room(ana, member("Rival"))
    bid(room, ana, 100)
    run_out(room, 12)
    student = Classroom(["Ana Example"]).students[0]
    client.post(student.personal_path, {"nickname": ""})
    client.post("/train/daily/")
    client.post("/me/agents/", {"name": "Anas Agent"})
    client.post("/accounts/email/send/")
    ana.user.socialaccount_set.create(provider="google", uid="7", extra_data={"name": "Ana Example"})
    secret = add_app(ana.user)
    drain()

    file = client.get("/me/data.json")
    data = file.json()
    expected = (
        "archive.FinishedSeat courses.Student leaderboards.Entry study.Review training.Run accounts.User"
    )
    assert {f"{label}.player" for label in expected.split()} <= data["you"].keys()
    assert data["your_agents"][0]["accounts.Player"][0]["name"] == "Anas Agent"
    assert not any(key in file.text for key in (secret, ana.user.password, student.code))

    household = list(ana.household())
    client.post("/me/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="Ana").exists()
    left = {
        each.model._meta.label for each in holdings for player in household if each.rows_of(player).exists()
    }
    assert not {
        label for label in left if label.startswith(("account", "mfa", "social", "training", "study"))
    }
    assert left <= {each.model._meta.label for each in holdings if each.kept}


def test_the_download_shows_nothing_of_a_sealed_bid_or_a_hidden_game(client, ana):
    room = private_room(ana, rival := member())
    before = client.get("/me/data.json").json()
    bid(room, rival, 123_45)
    assert client.get("/me/data.json").json() == before
    run_out(room, 12)
    drain()
    FinishedGame.objects.update(visibility=Visibility.HIDDEN)
    assert str(FinishedGame.objects.first().pk) not in client.get("/me/data.json").text
