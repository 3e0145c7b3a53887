import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Player
from accounts.players import bot_player, new_guest
from tests.accounts.visits import epoch

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/accounts/player/"


def log():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]


def test_a_ban_asks_why_closes_sockets_spares_bots_and_is_logged(admin_client):
    cal = new_guest("Cal")
    chosen = {"_selected_action": [cal.pk, bot_player("Sage").pk]}
    assert "Reason, for the log" in admin_client.post(PLAYERS, chosen | {"action": "ban"}).text
    assert epoch(cal) == 0
    admin_client.post(PLAYERS, chosen | {"action": "ban", "reason": "Abuse"})
    assert (Player.objects.exclude(banned_at=None).get(), epoch(cal)) == (cal, 1)
    admin_client.post(PLAYERS, chosen | {"action": "unban", "reason": "Appeal"})
    assert not Player.objects.exclude(banned_at=None).exists()
    assert log() == ["Banned: Abuse", "Lifted the ban: Appeal"]


def test_a_rename_keeps_to_the_rules_and_logs_both_names(admin_client):
    page = f"{PLAYERS}{new_guest('Rude').pk}/change/"
    assert "too close" in admin_client.post(page, {"name": "S4ge"}).text
    assert "required" in admin_client.post(page, {"name": "Polite"}).text
    admin_client.post(page, {"name": "Polite", "reason": "Abuse"})
    assert log() == ["Renamed from “Rude” to “Polite”: Abuse"]
    assert new_guest("Rude")


def test_players_cannot_be_deleted_nor_bots_renamed(admin_client):
    assert admin_client.post(f"{PLAYERS}{new_guest().pk}/delete/", {"post": "yes"}).status_code == 403
    assert admin_client.post(f"{PLAYERS}{bot_player('Sage').pk}/change/", {"name": "Bo"}).status_code == 403


def test_staff_add_find_and_delete_a_user(admin_client):
    users = "/admin/accounts/user/"
    admin_client.post(f"{users}add/", {"username": "Cal", "usable_password": "false"})
    cal = Player.objects.get(name="Cal")
    assert f"{users}{cal.user_id}/change/" in admin_client.get(users, {"q": "cal"}).text
    assert admin_client.get(f"{users}{cal.user_id}/change/").status_code == 200
    admin_client.post(f"{users}{cal.user_id}/delete/", {"post": "yes"})
    assert f"Former player {cal.pk}" in admin_client.get(PLAYERS).text
