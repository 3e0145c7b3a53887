"""Announcements in the site's Discord or Slack channel. One run makes at most one post."""

import html
import re
from datetime import timedelta
from http import HTTPStatus
from typing import Any

import httpx
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import WEBHOOK_ADDRESS, Player, Site
from accounts.this_site import site_address, this_site
from games.notices import posting
from games.notices.models import Announcement
from games.notices.telling import Kind, notify, register

# So that the escaped lines and their links fit in Discord's 2,000 characters.
MOST_LINES, LONGEST_TEXT = 4, 150
RETRY_AFTER = timedelta(seconds=30)
GIVE_UP_AFTER = timedelta(hours=12)
# A backlog this old gets one post, with its newest lines.
BACKLOG_AGE = timedelta(minutes=2)
# Discord blocks a site that goes on posting to a deleted webhook.
DEAD = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
DISCORD_SUPPRESS_EMBEDS = 4

WEBHOOK_DEAD = Kind("webhook", "The site's webhook stops working", is_mailed=True, is_for_staff=True)
register(WEBHOOK_DEAD)


def send_due() -> None:
    """The periodic job."""
    now = timezone.now()
    if not Announcement.objects.filter(post_at__lte=now).exists():
        return
    address = this_site().webhook_url
    waiting = Announcement.objects.filter(post_at__isnull=False)
    if not re.match(WEBHOOK_ADDRESS, address):
        waiting.update(post_at=None)
        return
    with transaction.atomic():
        waiting.filter(Q(until__lte=now) | Q(created_at__lte=now - GIVE_UP_AFTER)).update(post_at=None)
        due = waiting.filter(post_at__lte=now).select_for_update(skip_locked=True)
        if not list(due.values_list("pk")):
            return
        claimed = list(waiting.select_related("about").order_by("-pk")[:MOST_LINES])
        waiting.update(post_at=now + RETRY_AFTER)
    [status] = posting.post_all([_request(address, claimed[::-1])])
    if status is not None:
        posted = Q(pk__in=[announcement.pk for announcement in claimed])
        waiting.filter(posted | Q(created_at__lte=now - BACKLOG_AGE)).update(post_at=None)
    if status in DEAD:
        _forget(address)


def _request(address: str, announcements: list[Announcement]) -> httpx.Request:
    lines = [(_inert(str(each)), site_address() + each.path) for each in announcements]
    body: dict[str, Any]
    url = httpx.URL(address)
    if url.host == "hooks.slack.com":
        # Only these three characters make a mention or a link there, once `verbatim` stops Slack guessing.
        text = "\n".join(f"{html.escape(line, quote=False)} <{link}>" for line, link in lines)
        section = {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}
        body = {"text": text, "blocks": [section], "unfurl_links": False}
    else:
        text = "\n".join(re.sub(r"[\\*_~`|\[\]<>#-]", r"\\\g<0>", line) + f" {link}" for line, link in lines)
        body = {"content": text, "allowed_mentions": {"parse": []}, "flags": DISCORD_SUPPRESS_EMBEDS}
        # Without `wait`, Discord reports no error for a message that it fails to save.
        url = url.copy_set_param("wait", "true")
    return httpx.Request("POST", url, json=body)


def _inert(text: str) -> str:
    """Breaks up whatever looks like an address, a mention or a channel, with a space of no width."""
    line = Truncator(" ".join(text.split())).chars(LONGEST_TEXT)
    return re.sub(r"[.:@#](?=\S)", "\\g<0>\u200b", line)


@transaction.atomic
def _forget(address: str) -> None:
    for site in Site.objects.filter(webhook_url=address).select_for_update():
        site.webhook_url = ""
        site.save(update_fields=["webhook_url"])
        text = "The site's webhook no longer works, so it has been removed. Set a new one."
        notify(Player.objects.filter(user__is_staff=True), WEBHOOK_DEAD, text, "/admin/accounts/site/")
