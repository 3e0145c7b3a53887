import asyncio
from email import message_from_bytes, policy

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from accounts.this_site import site_address
from config.stack.process import HOST, free_port
from games.notices import mail
from games.notices.telling import notify, withdraw
from tests.deploy.mail_server import PatientController
from tests.notices.kinds import MOVE, NEWS, after
from tests.support.play import member
from tests.support.racing import race


class Postbox:
    """An SMTP server. `replies` maps an address to a refusal, or to "hang"."""

    def __init__(self):
        self.received, self.replies = [], {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.replies.get(address) == "hang":
            await asyncio.Event().wait()
        envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def collect(self):
        mail.send_due()
        received, self.received = self.received, []
        return received


@pytest.fixture
def postbox(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = HOST, free_port()
    server = PatientController(
        Postbox(), hostname=HOST, port=settings.EMAIL_PORT, server_hostname="mail.test"
    )
    server.start()
    yield server.handler
    server.stop()


def reader(name, verified=True):
    player, address = member(name), f"{name.lower()}@example.test"
    User.objects.filter(player=player).update(email=address)
    EmailAddress.objects.update_or_create(user=player.user, defaults={"email": address, "verified": verified})
    return Player.objects.get(pk=player.pk)


@pytest.fixture
def ana(db):
    return reader("Anabel")


def test_only_a_confirmed_address_is_mailed_and_one_click_stops_it(ana, postbox, clock):
    notify([ana.pk, reader("Benedict", verified=False).pk], NEWS, "Zoë & co\nBcc: you", "/news/")
    [message] = postbox.collect()
    assert (message["To"], message["Subject"]) == ("anabel@example.test", "Burncard: Zoë & co Bcc: you")
    assert "https://play.example.test/news/" in message.get_content()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = message["List-Unsubscribe"].strip(" <>")
    assert link in message.get_content()

    def is_mailed():
        clock.move_to(after(hours=1))
        notify(ana, NEWS, "News", "/")
        return bool(postbox.collect())

    program, path = Client(enforce_csrf_checks=True), link.removeprefix("https://play.example.test")
    assert program.get(path).status_code == 200
    assert program.post(path.replace(f"/{ana.pk}.", f"/{ana.pk + 1}.")).status_code == 404
    assert is_mailed()
    assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not is_mailed()
    browser = Client()
    browser.force_login(ana.user)
    browser.post("/me/notifications/choices/", {"resubscribe": ""})
    assert is_mailed()


def test_moves_get_one_reminder_a_day_and_each_in_time(ana, postbox, clock):
    Player.objects.filter(pk=ana.pk).update(time_zone="Asia/Tokyo")
    ana.refresh_from_db()
    notify(ana, MOVE, "Made already", "/", key="made", until=after(days=4))
    withdraw(MOVE, "made")
    deadlines, days, first_told = {}, [], {}
    for step in range(30):
        if step < 12:
            deadlines[step] = after(days=4)
            notify(ana, MOVE, f"Move {step}.", "/anytime/", until=deadlines[step])
        for message in postbox.collect():
            text = message.get_content()
            assert "Made already" not in text
            assert "JST" in text
            days.append(timezone.localdate(timezone=ana.zone))
            first_told = {move: timezone.now() for move in deadlines if f"Move {move}." in text} | first_told
        clock.move_to(after(hours=5))
    assert len(days) == len(set(days)) == 5
    assert min((deadlines[move] - first_told[move]).days for move in deadlines) >= 1


@pytest.mark.parametrize("trouble", ["down", "hang", "451 Try later"])
def test_an_outage_ends_in_one_mail(ana, postbox, clock, settings, trouble):
    port, settings.EMAIL_TIMEOUT = settings.EMAIL_PORT, 0.3
    postbox.replies["anabel@example.test"] = trouble
    if trouble == "down":
        settings.EMAIL_PORT = free_port()
    notify(ana, NEWS, "Stale", "/", until=after(minutes=30))
    for _ in range(3):
        notify(ana, NEWS, "News", "/")
        assert postbox.collect() == []
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT, postbox.replies = port, 10, {}
    clock.move_to(after(hours=1))
    [message] = postbox.collect()
    assert message.get_content().startswith("News (3 of these)")
    assert "Stale" not in message.get_content()
    clock.move_to(after(hours=1))
    assert postbox.collect() == []


def test_an_address_that_bounces_is_not_tried_again_and_holds_up_nobody(ana, postbox):
    postbox.replies["anabel@example.test"] = "550 No such user"
    notify(ana, NEWS, "News", "/")
    notify(reader("Benedict"), NEWS, "News", "/")
    assert [message["To"] for message in postbox.collect()] == ["benedict@example.test"]
    assert ana.notices.get().mail_at is None


def test_links_use_the_sites_own_host_when_no_address_is_set(settings):
    settings.SITE_URL, settings.HTTPS, settings.ALLOWED_HOSTS = "", True, ["localhost", "club.example.test"]
    assert site_address() == "https://club.example.test"


@pytest.mark.postgres
def test_two_workers_mail_once(transactional_db, ana, postbox):
    notify(ana, NEWS, "News", "/")
    race(mail.send_due, mail.send_due)
    assert len(postbox.received) == 1
