import pytest
from django.test import Client

from accounts.players import rename, rename_as_staff
from games.groups import membership
from tests.groups.test_groups import group_of, message
from tests.support.play import guest, member, private_room

pytestmark = pytest.mark.django_db


def join(group, name, phone=None):
    return message((phone or Client()).post(f"/groups/{group.code}/join/", {"name": name}, follow=True))


def names(group):
    return [player.name for player in group.players()]


def test_each_group_can_have_its_own_anna_and_only_one(host):
    member("Anna")
    for group in group_of(host, 0), group_of(host, 0):
        assert join(group, "Anna") == ""
        assert "looks too much like “Anna”" in join(group, "Ann4")
        assert "is taken" in join(group, host.name)
        assert "bots use" in join(group, "Sage")
        assert names(group) == ["Anna"]


def test_a_guest_changes_name_within_the_group(host):
    member("Anna")
    group, phone = group_of(host, 0), Client()
    membership.join(group, member("Ben"))
    join(group, "", phone)
    assert "is taken" in phone.post("/name/", {"name": "Ben"}).text
    phone.post("/name/", {"name": "Anna"})
    assert names(group) == ["Ben", "Anna"]
    assert "is taken" in join(group, "ben", phone)


def test_when_two_annas_meet_the_nickname_gets_a_number(host):
    first, second, phone = group_of(host, 0), group_of(host, 0), Client()
    join(first, "Anna", phone)
    join(second, "Anna")
    join(second, "", phone)
    assert names(second) == ["Anna", "Anna 2"]
    membership.join(second, guest("Anna"))
    assert names(second) == ["Anna 3", "Anna 2", "Anna"]


def test_an_account_that_takes_a_nicknames_name_keeps_it(host, django_capture_on_commit_callbacks):
    group = group_of(host, 0)
    join(group, "Anna")
    with django_capture_on_commit_callbacks(execute=True):
        rename(host, "Anna")
    assert names(group) == ["Anna 2"]


def test_signing_up_takes_a_name_that_is_free_on_the_whole_site(host):
    group, phone = group_of(host, 0), Client()
    member("Anna")
    join(group, "Anna", phone)
    form = {"email": "anna@example.test", "password1": "a long enough password"}
    assert "is taken" in phone.post("/accounts/signup/", {"name": "Anna", **form}).text
    phone.post("/accounts/signup/", {"name": "Anna B", **form})
    [player] = group.players()
    assert (player.name, player.name_scope, player.is_guest) == ("Anna B", "", False)


def test_a_name_that_staff_took_away_is_barred_in_every_group(host):
    group, phone = group_of(host, 0), Client()
    join(group, "Rude", phone)
    rename_as_staff(group.players()[0], "Polite")
    assert "took that name away" in join(group_of(host, 0), "Rude", phone)


def test_a_nickname_cannot_pass_for_another_player_in_a_private_room(host):
    group = group_of(host, 0)
    join(group, "Anna")
    room = private_room(group.players()[0], member("Anna"))
    assert [seat.player.name for seat in room.seated()] == ["Anna 2", "Anna"]
