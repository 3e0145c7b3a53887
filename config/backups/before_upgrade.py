from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def back_up_if_migrations_are_pending() -> Path | None:
    """For the embedded site, which migrates each time it starts. Returns the backup, if it made one."""
    executor = MigrationExecutor(connection)
    applied = len(executor.loader.applied_migrations)
    if not applied or not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    # The count keeps a half-migrated database from replacing the whole one. A server that is restarted
    # again and again on a failing migration reuses one name, and so can't fill the disk.
    file = settings.DATA_DIR / "backups" / f"before-upgrade-{timezone.now():%Y-%m-%d}-{applied}.backup"
    file.parent.mkdir(mode=0o700, exist_ok=True)
    unfinished = file.with_suffix(".unfinished")
    unfinished.unlink(missing_ok=True)
    call_command("backup", unfinished, verbosity=0)
    return unfinished.replace(file)
