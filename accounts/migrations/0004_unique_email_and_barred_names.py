import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mark_twins(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Accounts that already share an address all keep it. The oldest holds it against newcomers."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    by_address = users.exclude(email="").values(address=django.db.models.functions.text.Lower("email"))
    oldest = by_address.annotate(first=models.Min("pk")).values("first")
    users.exclude(email="").exclude(pk__in=oldest).update(shares_email=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_guest_arrivals"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="BarredName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_key", models.CharField(db_index=True, max_length=100)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="shares_email",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.RunPython(mark_twins, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("email"),
                condition=models.Q(("shares_email", False), models.Q(("email", ""), _negated=True)),
                name="one_account_per_email",
            ),
        ),
        migrations.AddField(
            model_name="barredname",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="barred_names", to="accounts.player"
            ),
        ),
    ]
