import json

import pytest
from django.contrib.auth.models import Permission

from games.archive.models import FinishedGame
from games.polyzoa.models import Incident
from games.rules.verify import verify
from games.staff.permissions import staff_group
from tests.polyzoa.tables import table_of
from tests.staff.scenes import logged, run_action, void_table
from tests.support.play import guest, private_room, run_out


@pytest.fixture
def incident(db):
    return void_table(guest("Peeker"))


def page_of(incident):
    return f"/admin/polyzoa/incident/{incident.pk}/change/"


def test_an_incident_shows_what_happened_and_whether_the_record_verifies(desk, incident):
    assert page_of(incident) in desk.get("/admin/").text
    page = desk.get(page_of(incident)).text
    for fact in f"Window {incident.window}", "Peeker", f"+{incident.table_loss:,}", f"{incident.exposure:,}":
        assert fact in page
    assert "It is under 1%" in page
    assert "The record verifies" in page
    Incident.objects.update(chance=0.06)
    assert "no email was sent" not in desk.get(page_of(incident)).text

    stored = json.loads(FinishedGame.objects.get().record_json)
    stored["windows"][0]["orders"][0]["quantity"] -= 5
    FinishedGame.objects.update(record_json=json.dumps(stored))
    assert "The record does not verify" in desk.get(page_of(incident)).text


def test_closing_takes_a_verdict_and_a_note_and_changes_no_fact(desk, clerk, incident):
    assert "Add a note" in desk.post(page_of(incident), {"verdict": "luck", "note": " "}).text
    assert "Choose luck or leak" in desk.post(page_of(incident), {"note": "Unsure."}).text
    loss = incident.table_loss
    desk.post(page_of(incident), {"verdict": "leak", "note": "Won every card.", "table_loss": 1})
    incident.refresh_from_db()
    assert (incident.verdict, incident.closed_by, incident.table_loss) == ("leak", clerk.user, loss)
    assert logged() == ["Closed as leak: Won every card."]
    assert "No void table is waiting" in desk.get("/admin/").text
    for state, listed in ("open", False), ("leak", True):
        assert (page_of(incident) in desk.get("/admin/polyzoa/incident/", {"state": state}).text) == listed

    staff_group().permissions.remove(Permission.objects.get(codename="change_incident"))
    assert desk.post(page_of(incident), {"verdict": "luck", "note": "No."}).status_code == 403


@pytest.mark.parametrize(("game", "steps"), [("books", 0), ("tickets", 3)])
def test_a_table_that_staff_close_keeps_its_record_and_reveals_its_seed(desk, game, steps):
    room = run_out(private_room(guest(), game=game), steps)
    path = f"/admin/polyzoa/table/{table_of(room).pk}/"
    assert desk.get(f"{path}change/").status_code == desk.get(f"{path}record/").status_code == 404
    run_action(desk, "/admin/rooms/room/", "close_rooms", room, reason="A test.")
    record = verify(desk.get(f"{path}record/").content).record
    assert record["proof"]["seed"] in desk.get(f"{path}change/").text
    assert path in desk.get("/admin/polyzoa/table/", {"q": room.code}).text
    assert logged() == ["Closed the room: A test."]


def test_an_incident_leads_to_its_players_their_games_and_what_staff_may_do(desk, incident):
    peeker, other = incident.table.participants.get(player__name="Peeker").player, void_table(guest())
    page = desk.get(page_of(incident)).text
    tables = f"/admin/polyzoa/table/?participants__player={peeker.pk}"
    rooms = f"/admin/rooms/room/?seats__player={peeker.pk}"
    assert tables in page and rooms in page
    assert list(desk.get(tables).context["cl"].result_list) == [incident.table] != [other.table]
    assert list(desk.get(rooms).context["cl"].result_list) == [incident.table.room]
    for action in "ban", "strike_players":
        assert f'value="{action}"' in page
        assert "Reason, for the log" in run_action(desk, "/admin/accounts/player/", action, peeker).text

    staff_group().permissions.remove(*Permission.objects.filter(codename__in=["change_player", "add_entry"]))
    assert 'name="action"' not in desk.get(page_of(incident)).text
