from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from accounts.players import new_guest, rename
from games.courses.gradebook import gradebook
from tests.upgrade import second_release

RELEASE = second_release
PASSWORD = "a long phrase"


def test_a_cell_of_two_sections_is_split_and_nobody_has_missed_a_lesson_by_it():
    assert RELEASE.course().sections() == ["Lab A", "Lab B"]
    sections = [RELEASE.student(name).sections for name in ("finished", "midway", "never_came")]
    assert sections == [["Lab A"], ["Lab A", "Lab B"], []]
    lines = {line.student: line for line in gradebook(RELEASE.course(), timezone.now()).lines}
    [held] = [each for each in lines[RELEASE.student("midway")].lessons if each.lesson.title == "Held"]
    assert held.status == "excused"


def test_no_released_name_or_key_changes():
    stored = {row["id"]: (row["name"], row["name_key"]) for row in RELEASE.rows("accounts.Player")}
    assert {pk: (each.name, each.name_key) for pk, each in Player.objects.in_bulk(stored).items()} == stored


def test_names_that_only_now_look_alike_are_kept_and_still_log_in():
    # The keys are those that the release gave. Ϻ was not then known to look like M, nor γ like y.
    users = {}
    for name, key in ("Max", "max"), ("ϺΑΧ", "ϻax"), ("Γιώργος", "γlωpγoo"):
        users[name] = user = User.objects.create_user(f"user-{len(users)}", password=PASSWORD)
        Player.objects.filter(user=user).update(name=name, name_key=key)
    barred = new_guest()
    barred.barred_names.create(name_key="γaλa")
    import_module("accounts.migrations.0007_refold_names").refold_names(apps, None)

    for name, user in users.items():
        (client := Client()).post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert client.session["_auth_user_id"] == str(user.pk)
        rename(Player.objects.get(user=user), name)
    with pytest.raises(ValidationError, match="is taken"):
        new_guest("ΓΙΏΡΓΟΣ")
    with pytest.raises(ValidationError, match="took that name away"):
        rename(barred, "Γάλα")
