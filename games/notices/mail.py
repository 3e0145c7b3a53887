"""Notices by mail. All that is due for a member goes in one message."""

import logging
from collections import Counter
from datetime import datetime, time, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused
from time import monotonic

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.signing import Signer
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.confirmation import confirmed_address
from accounts.connections import release_connection
from accounts.models import Player
from accounts.this_site import site_address, this_site
from accounts.times import moment_text
from games.notices.models import Mailbox, Notice
from games.notices.telling import kinds

logger = logging.getLogger(__name__)

# Between two mails to one member, or two tries at one.
SHORTEST_GAP = timedelta(minutes=10)
# For all but reminders, which last as long as they are true.
GIVE_UP_AFTER = timedelta(days=1)
MOST_LINES, SECONDS_A_RUN = 10, 30

unsubscribe_signer = Signer(salt="unsubscribe", sep=".")


def send_due() -> None:
    """The periodic job."""
    stop_at = monotonic() + SECONDS_A_RUN
    due = Notice.objects.filter(mail_at__lte=timezone.now()).order_by("mail_at")
    server = get_connection()
    try:
        for player_id in dict.fromkeys(due.values_list("player", flat=True)):
            if monotonic() < stop_at:
                _mail(Player.objects.select_related("user").get(pk=player_id), server)
    except OSError as error:
        logger.warning("Notices could not be mailed, and will be tried again: %r", error)
    finally:
        server.fail_silently = True
        server.close()


def _mail(player: Player, server: BaseEmailBackend) -> None:
    now, address = timezone.now(), confirmed_address(player.user)
    waiting = player.notices.filter(mail_at__isnull=False)
    due = waiting.filter(mail_at__lte=now)
    if not address or (mailbox := Mailbox.objects.get_or_create(player=player)[0]).is_unsubscribed:
        due.update(mail_at=None)
        return
    is_reminder = Q(kind__in=[kind.key for kind in kinds.values() if kind.is_reminder])
    is_news = Q(read_at=None, created_at__gt=now - GIVE_UP_AFTER)
    due.exclude(pk__in=waiting.sendable().filter(is_reminder | is_news)).update(mail_at=None)
    if mailbox.reminded_at and now < (tomorrow := _day_after(mailbox.reminded_at, player)):
        due.filter(is_reminder).update(mail_at=tomorrow)
    if mailbox.mailed_at and now < mailbox.mailed_at + SHORTEST_GAP:
        due.update(mail_at=mailbox.mailed_at + SHORTEST_GAP)
    if not (notices := list(due.sendable())):
        return
    # The day's one reminder also names the moves that have longer to go.
    reminds = due.filter(is_reminder).exists()
    later = list(waiting.sendable().filter(is_reminder, mail_at__gt=now)) if reminds else []
    message = _message(player, address, notices + later, server)
    release_connection()
    server.open()
    # Another machine may be running this job, and then only one of us changes the row.
    if not Mailbox.objects.filter(pk=mailbox.pk, mailed_at=mailbox.mailed_at).update(mailed_at=now):
        return
    if _is_settled_by_sending(message):
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(mail_at=None)
        if reminds:
            Mailbox.objects.filter(pk=mailbox.pk).update(reminded_at=now)


def _is_settled_by_sending(message: EmailMessage) -> bool:
    """A reply of 4xx means "try later", and one of 5xx means "never" (RFC 5321)."""
    try:
        message.send()
    except SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
    except SMTPDataError as error:
        code = error.smtp_code
    else:
        return True
    logger.warning("The mail server refused a notice with the reply %d", code)
    return code >= 500


def _message(player: Player, address: str, notices: list[Notice], server: BaseEmailBackend) -> EmailMessage:
    site = site_address()
    lines = Counter((str(notice), site + notice.path) for notice in notices)
    deadlines = [each.until for each in notices if each.until and _is_reminder(each)]
    unsubscribe = site + reverse("notices:unsubscribe", args=[unsubscribe_signer.sign(str(player.pk))])
    context = {
        "lines": list(lines.items())[:MOST_LINES],
        "left_out": max(len(lines) - MOST_LINES, 0),
        "deadline": moment_text(min(deadlines), player.zone) if deadlines else "",
        "site": site,
        "unsubscribe": unsubscribe,
    }
    subject = f"{this_site().name}: {notices[0]}" + (f" (and {len(notices) - 1} more)" if notices[1:] else "")
    headers = {
        # RFC 8058: a mail program unsubscribes its reader by posting to the address.
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    body = render_to_string("notices/mail.txt", context).strip() + "\n"
    return EmailMessage(" ".join(subject.split()), body, to=[address], headers=headers, connection=server)


def _is_reminder(notice: Notice) -> bool:
    return notice.kind in kinds and kinds[notice.kind].is_reminder


def _day_after(moment: datetime, player: Player) -> datetime:
    return datetime.combine(moment.astimezone(player.zone).date() + timedelta(days=1), time(), player.zone)
