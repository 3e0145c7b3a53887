"""Gives earlier strikes the rows by which they can be undone, and names the rule in the first entries."""

from datetime import timedelta
from importlib import import_module
from typing import Any

from django.db import migrations

BATCH = 1000
# One strike's reversals were made together, and share its reason.
SAME_STRIKE = timedelta(seconds=1)

append_only = import_module("leaderboards.migrations.0003_append_only")


def record_strikes(apps: Any, schema_editor: Any) -> None:
    Strike = apps.get_model("leaderboards.Strike")
    reversals = apps.get_model("leaderboards.Entry").objects.exclude(reverses=None)
    groups: list[list[Any]] = []
    for entry in reversals.order_by("pk").values_list("reverses", "reason", "written_at", named=True):
        last = groups[-1][-1] if groups else None
        if not last or last.reason != entry.reason or entry.written_at - last.written_at > SAME_STRIKE:
            groups.append([])
        groups[-1].append(entry)
    for group in groups:
        strike = Strike.objects.create(reason=group[0].reason, made_at=group[0].written_at)
        links = (Strike.results.through(strike=strike, entry_id=entry.reverses) for entry in group)
        Strike.results.through.objects.bulk_create(links, BATCH)


def give_rivals_their_rated_lots_back(apps: Any, schema_editor: Any) -> None:
    """Rating the first such lot again replays every lot after it."""
    entries, FollowUp = apps.get_model("leaderboards.Entry").objects, apps.get_model("archive.FollowUp")
    struck_lots = entries.exclude(reverses=None).values("lot_id")
    kept = entries.filter(lot_id__in=struck_lots, reverses=None, reversal=None)
    steps = apps.get_model("leaderboards.RatingStep").objects.filter(game__in=kept.values("lot_id"))
    if first := steps.order_by("at").first():
        FollowUp.objects.get_or_create(game_id=first.game_id, kind="rating")


def name_the_first_rule(apps: Any, schema_editor: Any) -> None:
    """The first release had only this rule, and didn't name it. No amount changes."""
    append_only.run(append_only.UNGUARD, apps, schema_editor)
    entries = apps.get_model("leaderboards.Entry").objects
    entries.filter(rule="").exclude(withheld=0).update(rule="uncontested")
    append_only.run(append_only.GUARD, apps, schema_editor)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0009_strikes_and_champions")]

    operations = [
        migrations.RunPython(name_the_first_rule),
        migrations.RunPython(record_strikes),
        migrations.RunPython(give_rivals_their_rated_lots_back),
    ]
