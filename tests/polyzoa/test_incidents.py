import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F

from accounts.models import User
from games.polyzoa.incidents import close_incident, send_alerts
from games.polyzoa.models import Incident
from games.polyzoa.records import record_of
from games.rules.polyzoa.deck import HITS
from tests.polyzoa.tables import deck_of, peek_until_void, table_of
from tests.rules.polyzoa.tables import refused
from tests.support.play import guest, private_room, run_out, seen_by, send
from tests.support.records import verified

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff():
    User.objects.create_user("player", "player@example.test")
    User.objects.create_user("former", "former@example.test", is_staff=True, is_active=False)
    return User.objects.create_user("desk", "desk@example.test", is_staff=True)


def test_a_peeker_voids_the_table_and_staff_are_mailed(staff, mailoutbox):
    ann = guest()
    room = peek_until_void(ann)
    send_alerts()
    seen, table = seen_by(room, ann), table_of(room)
    assert (seen.table.phase, seen.table.places, seen.table.tripped) == ("void", None, ("table",))
    assert "more than 10,000 over the table" in seen.notices[0]
    assert verified(record_of(table)).table.proof.seed == seen.table.proof.seed
    assert [played.place for played in ann.finished_seats.all()] == [None]

    incident = table.incident
    assert incident.table_loss == -table.house_result == seen.table.stacks[0] - 10_000
    assert incident.chance < 0.0001
    assert incident.mailed_at
    (mail,) = mailoutbox
    assert mail.to == ["desk@example.test"]
    assert f"open “{incident}” under" in mail.body and "/admin/" not in mail.body


def test_a_mail_that_cannot_be_sent_is_tried_again_until_it_goes(staff, settings, tmp_path, mailoutbox):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.EMAIL_FILE_PATH = tmp_path / "not-a-folder"
    settings.EMAIL_FILE_PATH.touch()
    room = peek_until_void(guest())
    with pytest.raises(ImproperlyConfigured, match="not-a-folder"):
        send_alerts()
    assert table_of(room).incident.mailed_at is None

    settings.EMAIL_BACKEND = working
    for _ in range(2):
        send_alerts()
        assert len(mailoutbox) == 1
    assert table_of(room).incident.mailed_at


@pytest.mark.parametrize(
    ("change", "mails"),
    [
        ({"chance": 0.5}, 1),
        ({"chance": 0.01, "table_chance": 0.01}, 0),
        ({"verdict": "luck", "closed_at": F("opened_at")}, 0),
    ],
)
def test_only_an_open_and_unlikely_incident_is_mailed(staff, mailoutbox, change, mails):
    peek_until_void(guest())
    Incident.objects.update(**change)
    send_alerts()
    assert len(mailoutbox) == mails


def test_a_likely_loss_opens_an_incident_without_mail(staff, settings, mailoutbox):
    settings.POLYZOA_BREAKERS = {"tickets": (0, 30_000)}
    ann = guest()
    room = private_room(ann, game="tickets")
    card, board = deck_of(room)[0], seen_by(room).table.board
    for index, question in enumerate(board[:2]):
        side = "yes" if any(card in HITS[book] for book in question.any_of) else "no"
        if question.line(side):
            send(room, ann, type="ticket", question=index, side=side, stake=500)
    run_out(room)
    send_alerts()
    incident = Incident.objects.get()
    assert (incident.window, incident.tripped_card_limit, incident.tripped_table_limit) == (1, True, False)
    assert incident.chance >= 1 / 19
    assert mailoutbox == []
    assert verified(record_of(incident.table)).table.phase == "void"


def test_staff_close_an_incident_with_a_verdict_and_a_note(staff):
    incident = table_of(peek_until_void(guest())).incident
    with refused("bad_verdict"):
        close_incident(incident, "shrug", "No idea.", staff)
    with refused("note_needed"):
        close_incident(incident, "leak", "  ", staff)
    close_incident(incident, "leak", "Won every card.", staff)
    assert Incident.objects.filter(verdict="leak", closed_by=staff, closed_at__isnull=False).exists()
