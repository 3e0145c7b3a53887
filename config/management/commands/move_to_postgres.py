from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from accounts.models import Player, User
from config.server.lock import only_server

EMBEDDED = "embedded"


class Command(BaseCommand):
    help = "Copy everything in the embedded database to the unused PostgreSQL database at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that is to receive the data.")
        with only_server():
            open_embedded()
            call_command("migrate", interactive=False, verbosity=0)
            if User.objects.exists() or Player.objects.exists():
                raise CommandError("The database at DATABASE_URL already has players. Nothing was copied.")
            rows = copy_everything()
            settings.USES_POSTGRESQL_FILE.touch()
        self.stdout.write(f"Copied {rows:,} rows. {settings.EMBEDDED_DATABASE} is unchanged.")


def open_embedded() -> None:
    if not settings.EMBEDDED_DATABASE.exists():
        raise CommandError(f"There is no database at {settings.EMBEDDED_DATABASE}. Is BURNCARD_DATA right?")
    embedded = {"ENGINE": "django.db.backends.sqlite3", "NAME": settings.EMBEDDED_DATABASE, "OPTIONS": {}}
    connections.settings[EMBEDDED] = {**connection.settings_dict, **embedded}
    executor = MigrationExecutor(connections[EMBEDDED])
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The embedded database is out of date. Run `prepare` without DATABASE_URL first.")


@transaction.atomic
def copy_everything() -> int:
    """Foreign keys are checked at the commit, so the tables can go in any order."""
    models = [model for model in apps.get_models(include_auto_created=True) if _has_table(model)]
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    rows = sum(map(_copy, models))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _has_table(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def _copy(model: type[Model]) -> int:
    """Column for column: `dumpdata` would drop microseconds, and `bulk_create` would restamp dates."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    rows = model._base_manager.using(EMBEDDED).order_by().values_list(*(field.attname for field in fields))
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows.iterator():
            copy.write_row(
                [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
            )
    return rows.count()
