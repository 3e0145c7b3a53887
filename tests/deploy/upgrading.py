"""Run inside `burncard shell`, on the site that `test_upgraded_site.py` upgrades."""

import hashlib
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import F
from django.utils import timezone

from tests.upgrade import release

TOKEN = "burncard_issued-before-the-upgrade"
CLOCK_SECONDS = 3600


def load_the_release_and_prepare():
    """As if its server had been stopped half an hour ago, so every deadline has passed."""
    release.load()
    saved_at_migrations = [tuple(node) for node in release.DATA["migrations"]]
    apps = MigrationLoader(connection).project_state(saved_at_migrations).apps
    Pulse, Room, AgentToken = map(apps.get_model, ["rooms.Pulse", "rooms.Room", "accounts.AgentToken"])
    stopped_at = timezone.now() - timedelta(minutes=30)
    Pulse.objects.create(source="web", at=stopped_at)
    times = {name: F(name) + (stopped_at - release.SAVED_AT) for name in ("opened_at", "closes_at", "due_at")}
    # The new clocks must outlast the test.
    Room.objects.filter(stage="open").update(clock_seconds=CLOCK_SECONDS, **times)
    # The data holds only the hashes of tokens, so this one is stored in the way that the release stored them.
    digest = hashlib.sha256(TOKEN.encode()).hexdigest()
    AgentToken.objects.filter(agent_id=release.DATA["players"]["anas_agent"]).update(digest=digest)
    call_command("prepare")
