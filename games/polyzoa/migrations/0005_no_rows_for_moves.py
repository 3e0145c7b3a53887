"""An ended table's boards, orders and tickets are all in its record."""

from typing import Any

from django.db import migrations, models


def key(db_column: str | None = None) -> Any:
    return models.CharField(
        editable=False, max_length=35, primary_key=True, serialize=False, db_column=db_column
    )


class Migration(migrations.Migration):
    dependencies = [("dealer", "0001_initial"), ("polyzoa", "0004_tables_into_states")]

    operations = [
        migrations.DeleteModel("Order"),
        migrations.DeleteModel("Ticket"),
        # The key keeps its values, and the dealer's releases go on pointing to it.
        migrations.AlterField(
            "clearing",
            "window",
            models.OneToOneField("polyzoa.Window", models.PROTECT, primary_key=True, db_constraint=False),
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("clearing", "window", key(db_column="window_id")),
                migrations.RenameField("clearing", "window", "key"),
            ]
        ),
        migrations.AlterField("clearing", "key", key()),
        migrations.DeleteModel("Window"),
        migrations.AlterField(
            "table",
            "phase",
            models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("playing", "Playing"),
                    ("finished", "Finished"),
                    ("void", "Void"),
                    ("closed", "Closed"),
                ],
                default="waiting",
                max_length=8,
            ),
        ),
    ]
