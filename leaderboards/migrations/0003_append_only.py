"""The database refuses to change a ledger entry.

SQLite has no TRUNCATE, so Django's `flush` needs DELETE there. It also loses a table's triggers whenever a
migration rebuilds that table: such a migration must add this one again.
"""

from functools import partial

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

GUARD = {
    "sqlite": [
        """CREATE TRIGGER ledger_is_append_only BEFORE UPDATE ON leaderboards_entry
        BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END"""
    ],
    "postgresql": [
        """CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE restrict_violation USING MESSAGE = 'The ledger is append-only.'; END $$""",
        """CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE ON leaderboards_entry
        FOR EACH ROW EXECUTE FUNCTION refuse_ledger_change()""",
    ],
}
UNGUARD = {
    "sqlite": ["DROP TRIGGER IF EXISTS ledger_is_append_only"],
    "postgresql": ["DROP FUNCTION refuse_ledger_change CASCADE"],
}


def run(statements: dict[str, list[str]], apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in statements[editor.connection.vendor]:
        editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_bands")]

    operations = [migrations.RunPython(partial(run, GUARD), partial(run, UNGUARD))]
