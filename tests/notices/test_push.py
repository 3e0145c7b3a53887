import json
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client

from accounts.removal import ban
from games.notices import push
from games.notices.models import Device
from games.notices.telling import clear_old, notify, withdraw
from tests.notices.kinds import NEWS, after
from tests.support.play import member
from tests.support.racing import race

pytestmark = pytest.mark.usefixtures("services")

GOOGLE, MOZILLA = "fcm.googleapis.com", "updates.push.services.mozilla.com"
DEVICE = "/me/notifications/device/"


class Phone(Client):
    """A browser that is logged in, and has turned push on."""

    def __init__(self, player, host=GOOGLE):
        super().__init__()
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": public, "auth": self.secret}
        self.fields = {name: urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()}
        self.fields["endpoint"] = f"https://{host}/send/{self.secret.hex()}"
        self.force_login(player.user)
        assert self.post(DEVICE, self.fields).status_code == 200

    def read(self, post):
        return json.loads(http_ece.decrypt(post.body, private_key=self.key, auth_secret=self.secret))


def test_a_push_is_signed_by_the_site_and_only_the_phone_can_read_it(ana, services, clock):
    phone = Phone(ana)
    notify(ana, NEWS, "{name} is here.", "/there/", about=ana, until=after(minutes=5))
    push.send_due()
    notify(ana, NEWS, "🂡" * 1000, "/")
    push.send_due()
    push.send_due()
    first, second = services.posts
    expected = {"title": "Burncard", "body": "Ana Lopez is here.", "path": "/there/", "tag": NEWS.key}
    assert phone.read(first) == expected
    assert 200 < int(first.headers["TTL"]) <= 300
    assert len(second.body) <= 4096
    for header in ("Authorization", "Topic"):
        assert first.headers[header] == second.headers[header]
    token, key = first.headers["Authorization"].removeprefix("vapid t=").split(", k=")
    assert f'data-key="{key}"' in phone.get("/me/notifications/").text
    signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(key + "="))
    claims = jwt.decode(token, signer, ["ES256"], audience=f"https://{GOOGLE}")
    assert claims["sub"] == "mailto:webmaster@play.example.test"


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "https://push.example.test/a"},
        {"endpoint": f"http://{GOOGLE}/a"},
        {"endpoint": f"https://{GOOGLE}.example.test/a"},
        {"endpoint": f"https://{GOOGLE}@example.test/a"},
        {"endpoint": "https://example.test/.push.apple.com/a"},
        {"p256dh": "AAAA"},
        {"auth": ""},
    ],
)
def test_a_bad_subscription_is_refused_and_the_good_one_stays(ana, wrong):
    phone = Phone(ana)
    answer = phone.post(DEVICE, phone.fields | wrong)
    assert (answer.status_code, "This browser's" in answer.json()["message"]) == (400, True)
    assert Device.objects.get().endpoint == phone.fields["endpoint"]


@pytest.mark.parametrize(
    "stop",
    [
        lambda phone, ana: phone.post("/accounts/logout/"),
        lambda phone, ana: phone.force_login(member("Ben Stone").user),
        lambda phone, ana: phone.post(DEVICE, {"off": ""}),
        lambda phone, ana: phone.post("/me/notifications/choices/", {"ticked": f"{NEWS.key}:site"}),
        lambda phone, ana: phone.get("/me/notifications/"),
        lambda phone, ana: (ana.user.set_password("seven burn cards"), ana.user.save()),
        lambda phone, ana: ban(ana),
        lambda phone, ana: withdraw(NEWS, "a"),
    ],
    ids=["logout", "next person", "off", "unticked", "read", "new password", "ban", "withdrawn"],
)
def test_a_waiting_push_is_stopped(ana, services, stop):
    phone = Phone(ana)
    notify(ana, NEWS, "News", "/", key="a")
    stop(phone, ana)
    push.send_due()
    assert (services.posts, ana.notices.get().push_at) == ([], None)


def test_logging_out_forgets_only_that_device(ana, services):
    Phone(ana).post("/accounts/logout/")
    Phone(ana, MOZILLA)
    notify(ana, NEWS, "News", "/")
    notify(ana, NEWS, "She saw this happen", "/", may_push=False)
    push.send_due()
    clear_old()
    assert ([post.host for post in services.posts], Device.objects.count()) == ([MOZILLA], 1)


@pytest.mark.parametrize(("status", "devices"), [(404, 0), (410, 0), (403, 1), (413, 1), (307, 1)])
def test_a_refusal_is_final_and_a_dead_subscription_is_forgotten(ana, services, clock, status, devices):
    Phone(ana)
    services.replies[GOOGLE] = status, {"Location": "https://elsewhere.example.test/"}
    notify(ana, NEWS, "News", "/")
    push.send_due()
    clock.move_to(after(hours=1))
    push.send_due()
    assert (len(services.posts), Device.objects.count()) == (1, devices)


@pytest.mark.parametrize("trouble", [503, (429, {"Retry-After": "150"}), "hang", "hang up"])
def test_an_outage_holds_up_no_other_service_and_ends_in_one_push(ana, services, clock, impatient, trouble):
    ben = member("Ben Stone")
    phone, _ = Phone(ana), Phone(ben, MOZILLA)
    services.replies[GOOGLE] = trouble
    for number in range(3):
        notify([ana.pk, ben.pk], NEWS, f"News {number}", f"/{number}/")
        push.send_due()
        clock.move_to(after(seconds=5))
    assert sorted(post.host for post in services.posts) == [GOOGLE] + 3 * [MOZILLA]

    services.posts.clear()
    services.replies.clear()
    for minutes in (1, 2, 3, 4):
        clock.move_to(after(minutes=1))
        push.send_due()
        assert not (services.posts and minutes < 3 and isinstance(trouble, tuple))
    [post] = services.posts
    assert (phone.read(post)["body"], phone.read(post)["path"]) == (
        "News 2\nAnd 2 more.",
        "/me/notifications/",
    )


@pytest.mark.postgres
def test_two_workers_push_once(transactional_db, ana, services):
    Phone(ana)
    notify(ana, NEWS, "News", "/")
    race(push.send_due, push.send_due)
    assert len(services.posts) == 1
