import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from leaderboards.boards import board_page
from leaderboards.models import Entry
from leaderboards.periods import CAREER
from tests.leaderboards.scoring import member, score

pytestmark = pytest.mark.django_db
LEDGER, PLAYERS = "/admin/leaderboards/entry/", "/admin/accounts/player/"


def names():
    return [line.player.name for line in board_page("ranked", CAREER).lines]


def test_a_lot_is_struck_only_with_a_reason_and_is_logged(admin_client):
    score(member("Ana"), 500, member("Bea"))
    strike = {"action": "strike_lots", "_selected_action": [Entry.objects.first().pk]}
    assert "Reason, for the log" in admin_client.post(LEDGER, strike).text
    assert names() == ["Ana", "Bea"]
    page = admin_client.post(LEDGER, strike | {"reason": "Boosting"}, follow=True).text
    assert names() == [] and "Reversal: Boosting" in page
    assert LogEntry.objects.get().change_message.endswith("from the boards: Boosting")


def test_a_player_is_struck_and_it_is_logged(admin_client):
    ana = member("Ana")
    score(ana, 500, member("Bea"))
    admin_client.post(PLAYERS, {"action": "strike_players", "_selected_action": [ana.pk], "reason": "Twin"})
    assert names() == ["Bea"]
    assert LogEntry.objects.get().get_edited_object() == ana


def test_the_ledger_is_read_only_even_for_a_superuser(admin_client):
    score(member("Ana"), 500)
    entry = Entry.objects.get()
    assert admin_client.get(f"{LEDGER}{entry.pk}/change/").status_code == 200
    assert "+$5" in admin_client.get(LEDGER, {"q": str(entry.lot_id)}).text
    for path in ("add/", f"{entry.pk}/change/", f"{entry.pk}/delete/"):
        assert admin_client.post(LEDGER + path, {"profit": 1, "post": "yes"}).status_code == 403


def test_staff_who_may_only_look_cannot_strike(client):
    ana = member("Ana")
    score(ana, 500)
    ana.user.is_staff = True
    ana.user.save()
    ana.user.user_permissions.add(
        Permission.objects.get_by_natural_key("view_entry", "leaderboards", "entry")
    )
    client.force_login(ana.user)
    strike = {"action": "strike_lots", "_selected_action": [Entry.objects.get().pk], "reason": "No"}
    assert client.post(LEDGER, strike).status_code == 200
    assert names() == ["Ana"]
