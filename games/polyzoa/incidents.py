"""A void table is a possible leak until staff have looked at it."""

from datetime import datetime

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone

from accounts.models import User
from games.polyzoa.models import Incident, Table
from games.rules.polyzoa.analysis import Trip
from games.rules.refusal import Refusal


def open_incident(table: Table, trip: Trip, now: datetime) -> None:
    Incident.objects.create(
        table=table,
        opened_at=now,
        window=trip.window,
        tripped_card_limit="card" in trip.breakers,
        tripped_table_limit="table" in trip.breakers,
        card_loss=trip.card_loss,
        table_loss=trip.table_loss,
        exposure=trip.exposure,
        chance=float(trip.chance),
        table_chance=float(trip.table_chance),
    )


def send_alerts() -> None:
    """A periodic job, so that a mail server that is slow or down neither holds up play nor loses a mail."""
    for incident in Incident.objects.filter(mailed_at=None, closed_at=None):
        if incident.is_suspicious:
            _mail_staff(incident)


def close_incident(incident: Incident, verdict: str, note: str, by: User) -> None:
    if verdict not in Incident.Verdict.values:
        raise Refusal("bad_verdict", "An incident is closed as luck or as a leak.")
    if not note.strip():
        raise Refusal("note_needed", "Add a note that says how you reached the verdict.")
    incident.verdict, incident.note = verdict, note.strip()
    incident.closed_by, incident.closed_at = by, timezone.now()
    incident.save(update_fields=["verdict", "note", "closed_by", "closed_at"])


def _mail_staff(incident: Incident) -> None:
    staff = User.objects.filter(is_staff=True, is_active=True).exclude(email="")
    table, one_in = incident.table, round(1 / incident.least_chance)
    # A job has no request from which to learn the site's address.
    where = (
        f"{settings.SITE_URL}/admin/polyzoa/incident/{incident.pk}/change/"
        if settings.SITE_URL
        else f"On the staff's desk, open “{incident}” under “Open incidents”. "
        "Set BURNCARD_SITE_URL to get a link in these mails."
    )
    body = (
        f"{table} was voided on card {incident.window}. The house lost {incident.card_loss:,} tokens on that "
        f"card, and {incident.table_loss:,} over the table.\n\n"
        f"On a fair deck, with the same positions, that happens about once in {one_in:,} tables. "
        "Treat it as a leak until you have cleared it:\n\n"
        f"{where}\n"
    )
    subject = f"Burncard: a possible leak at a {table.get_game_display()} table"
    if send_mail(subject, body, settings.SERVER_EMAIL, list(staff.values_list("email", flat=True))):
        Incident.objects.filter(pk=incident.pk).update(mailed_at=timezone.now())
