from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def restore_trigger(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    """SQLite rebuilds the table to add or remove the column, which loses the append-only trigger."""
    if editor.connection.vendor == "sqlite":
        editor.execute(
            """CREATE TRIGGER IF NOT EXISTS ledger_is_append_only BEFORE UPDATE ON leaderboards_entry
            BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END"""
        )


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0003_append_only"),
    ]

    operations = [
        migrations.RunPython(migrations.RunPython.noop, restore_trigger),
        migrations.AddField(
            model_name="entry",
            name="rule",
            field=models.CharField(
                blank=True,
                choices=[
                    ("floor", "The price was under 80% of par"),
                    ("uncontested", "The day's uncontested gains were used up"),
                    ("same_owner", "Agents of one owner sat together"),
                ],
                db_default="",
                default="",
                max_length=12,
            ),
        ),
        migrations.RunPython(restore_trigger, migrations.RunPython.noop),
    ]
