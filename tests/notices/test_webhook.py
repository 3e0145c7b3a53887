import json

import pytest
from django.core.exceptions import ValidationError

from accounts.models import Player, Site, User
from games.notices import webhook
from games.notices.telling import announce, withdraw_announcement
from tests.notices.kinds import after
from tests.support.racing import race

pytestmark = pytest.mark.usefixtures("db", "services")

DISCORD = "https://discord.com/api/webhooks/1/made-up"
SLACK = "https://hooks.slack.com/services/T0/B0/madeup"


def set_webhook(address):
    Site.objects.update_or_create(pk=1, defaults={"webhook_url": address})


def posted(services):
    webhook.send_due()
    posts, services.posts = services.posts, []
    return [json.loads(post.body) for post in posts]


def lines(services):
    return [[line.split()[0] for line in body["content"].splitlines()] for body in posted(services)]


def test_a_name_becomes_no_mention_or_link(ana, services):
    Player.objects.filter(pk=ana.pk).update(name="@here <!x> [a](b.test)")
    set_webhook(DISCORD)
    announce("{name} waits.", "/r/1/", about=ana)
    [discord] = posted(services)
    assert discord == {
        "content": "@\u200bhere \\<!x\\> \\[a\\](b.\u200btest) waits. https://play.example.test/r/1/",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    set_webhook(SLACK)
    announce("{name} waits.", "/r/1/", about=ana)
    [slack] = posted(services)
    text = "@\u200bhere &lt;!x&gt; [a](b.\u200btest) waits. <https://play.example.test/r/1/>"
    assert slack["text"] == text
    assert slack["blocks"] == [
        {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}
    ]


@pytest.mark.parametrize(
    "address",
    ["", "https://example.test/", DISCORD.replace("https", "http"), DISCORD.replace(".com", ".com.test")],
)
def test_nothing_is_posted_to_another_address_nor_saved_up_for_a_later_one(services, address):
    if address:
        with pytest.raises(ValidationError, match="Discord or Slack"):
            Site(webhook_url=address).full_clean()
    set_webhook(address)
    announce("News", "/")
    assert posted(services) == []
    set_webhook(DISCORD)
    assert posted(services) == []


def test_a_burst_is_posted_whole_and_within_the_limit_on_length(services, clock):
    set_webhook(DISCORD)
    for number in range(6):
        announce("#" * 3000, f"/{number}/", key=str(number))
    announce("Again", "/", key="0")
    withdraw_announcement("5")
    [first] = posted(services)
    clock.move_to(after(minutes=1))
    [second] = posted(services)
    assert len(first["content"]) <= 2000
    assert [body["content"].count("https") for body in (first, second)] == [4, 1]


@pytest.mark.parametrize("trouble", [502, (429, {"Retry-After": "300"}), "hang", "hang up"])
def test_an_outage_ends_in_one_post(services, clock, impatient, caplog, trouble):
    set_webhook(DISCORD)
    services.replies["discord.com"] = trouble
    tries = 0
    for number in range(6):
        announce(str(number), "/", until=after(minutes=1) if number == 5 else None)
        tries += len(posted(services))
    assert tries == 1
    assert "made-up" not in caplog.text
    services.replies.clear()
    clock.move_to(after(minutes=6))
    assert lines(services) == [["1", "2", "3", "4"]]
    clock.move_to(after(minutes=6))
    assert lines(services) == []


def test_a_deleted_webhook_is_removed_and_staff_are_told(ana, services):
    staff = User.objects.create_user("boss", is_staff=True).player
    set_webhook(DISCORD)
    services.replies["discord.com"] = 404
    for text in ("First", "Second"):
        announce(text, "/")
        webhook.send_due()
    assert [post.path for post in services.posts] == ["/api/webhooks/1/made-up?wait=true"]
    assert (Site.objects.get().webhook_url, staff.notices.count(), ana.notices.count()) == ("", 1, 0)


@pytest.mark.postgres
def test_two_workers_post_once(transactional_db, services):
    set_webhook(DISCORD)
    announce("News", "/")
    race(webhook.send_due, webhook.send_due)
    assert len(services.posts) == 1
