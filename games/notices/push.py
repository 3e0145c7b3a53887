"""Web Push (RFC 8030). A message is encrypted for one browser, and posted to that browser's push service."""

import hashlib
import re
from collections import defaultdict
from datetime import timedelta
from http import HTTPStatus
from time import monotonic
from urllib.parse import urlsplit

import httpx
from cryptography.hazmat.primitives import serialization
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from accounts.locking import locked
from accounts.models import Player
from accounts.this_site import site_address, this_site
from games.notices import posting
from games.notices.models import Device, Notice, PushKey
from games.rules.refusal import Refusal

# Those of Chrome and its relatives, Firefox, Safari and Edge. We post to no other address.
KNOWN_ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.push\.apple\.com|[a-z0-9-]{1,63}\.notify\.windows\.com)/[!-~]{1,1900}"
)
DEVICES_PER_MEMBER = 10
MEMBERS_AT_ONCE, SECONDS_A_RUN = 50, 20
# Later than this, a push is no longer news. It is also the longest that a service keeps one.
GIVE_UP_AFTER = timedelta(hours=12)
# A service takes 4,096 bytes, and JSON can spend twelve on a character.
LONGEST_TEXT = 240
# Apple asks for a new signature at most once an hour. The library's last for twelve.
SIGNATURE_KEPT_SECONDS = 6 * 3600


def public_key() -> str:
    """What a browser subscribes with."""
    return str(VAPID.get_application_server_key(_sender().vapid.public_key))


def add_device(player: Player, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    if not KNOWN_ENDPOINT.fullmatch(endpoint):
        raise Refusal("unknown_service", "This browser's push service is not one that the site sends to.")
    device = Device(player=player, session_id=session_key, endpoint=endpoint, p256dh=p256dh, auth=auth)
    try:
        _sender().get("A trial of the keys", _subscription(device))
    except ValueError:
        raise Refusal("bad_keys", "This browser's push keys could not be read.") from None
    with locked(player):
        (Device.objects.filter(endpoint=endpoint) | Device.objects.filter(session=session_key)).delete()
        Device.objects.bulk_create([device], ignore_conflicts=True)
        Device.objects.filter(pk__in=player.push_devices.order_by("-pk")[DEVICES_PER_MEMBER:]).delete()


def send_due() -> None:
    """The periodic job. All that is waiting for a member goes in one push."""
    stop_at = monotonic() + SECONDS_A_RUN
    while _due().exists() and monotonic() < stop_at and (claimed := _claim()):
        _send(claimed)


def _due() -> QuerySet[Notice]:
    return Notice.objects.filter(push_at__lte=timezone.now())


@transaction.atomic
def _claim() -> list[int]:
    """Moves `push_at` on, so that a push that fails or loses its process comes due again."""
    members = list(_due().order_by("push_at").values_list("player", flat=True)[:MEMBERS_AT_ONCE])
    free = _due().filter(player__in=members).select_for_update(skip_locked=True)
    claimed = list(free.values_list("pk", flat=True))
    # Every retry falls on a whole minute, so that what a member missed in an outage comes due together.
    again_at = (timezone.now() + timedelta(seconds=75)).replace(second=0, microsecond=0)
    Notice.objects.filter(pk__in=claimed).update(push_at=again_at)
    return claimed


def _send(claimed: list[int]) -> None:
    news: dict[int, list[Notice]] = defaultdict(list)
    fresh = Notice.objects.sendable().filter(read_at=None, created_at__gt=timezone.now() - GIVE_UP_AFTER)
    for notice in fresh.filter(pk__in=claimed).order_by("-pk"):
        news[notice.player_id].append(notice)
    devices = list(Device.objects.logged_in().filter(player__in=news))
    sender = _sender()
    statuses = posting.post_all([_request(sender, device, news[device.player_id]) for device in devices])
    reached, waiting = set(), set()
    for device, status in zip(devices, statuses, strict=True):
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            device.delete()
        elif status is None:
            waiting.add(device.player_id)
        elif httpx.codes.is_success(status):
            reached.add(device.player_id)
    # One device is enough: trying again for another would repeat the push on this one.
    Notice.objects.filter(pk__in=claimed).exclude(player__in=waiting - reached).update(push_at=None)


def _request(sender: WebPush, device: Device, notices: list[Notice]) -> httpx.Request:
    newest, *older = notices
    content = {
        "title": this_site().name,
        "body": Truncator(newest).chars(LONGEST_TEXT) + (f"\nAnd {len(older)} more." if older else ""),
        "path": newest.path if all(each.path == newest.path for each in older) else "/me/notifications/",
        "tag": newest.kind,
    }
    message = sender.get(content, _subscription(device))
    now = timezone.now()
    lasts = min(GIVE_UP_AFTER, (newest.until or now + GIVE_UP_AFTER) - now)
    # It ends with our public key, which changes if another site's backup is restored.
    signature = message.headers["authorization"]
    signed_for = f"notices:signature:{urlsplit(device.endpoint).hostname}:{signature[-20:]}"
    cache.add(signed_for, signature, SIGNATURE_KEPT_SECONDS)
    headers = {
        "Authorization": cache.get(signed_for, signature),
        "Content-Encoding": message.headers["content-encoding"],
        "TTL": str(max(int(lasts.total_seconds()), 1)),
        # The service keeps only the latest of a topic, so a phone that was off gets no flood.
        "Topic": hashlib.sha256(newest.kind.encode()).hexdigest()[:32],
    }
    return httpx.Request("POST", device.endpoint, headers=headers, content=message.encrypted)


def _subscription(device: Device) -> WebPushSubscription:
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    return WebPushSubscription.model_validate({"endpoint": device.endpoint, "keys": keys})


def _sender() -> WebPush:
    if not (key := PushKey.objects.first()):
        key, _ = PushKey.objects.get_or_create(
            pk=1, defaults={"private_pem": VAPID.generate_keys()[0].decode()}
        )
    private = key.private_pem.encode()
    public = serialization.load_pem_private_key(private, None).public_key()
    pem = public.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    # Apple and Mozilla refuse a push that names no address for its sender.
    contact = this_site().contact
    is_address = re.fullmatch(r"[\w.+-]+@[\w.-]+", contact)
    return WebPush(private, pem, contact if is_address else f"webmaster@{urlsplit(site_address()).hostname}")
