"""The first release's log named a login by the username that the site made up for it."""

from typing import Any

from django.db import migrations


def name_logins(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("admin.LogEntry").objects.filter(
        content_type__app_label="accounts", content_type__model="user"
    )
    players = apps.get_model("accounts.Player").objects
    for pk, username in list(
        lines.exclude(object_id=None).values_list("object_id", "object_repr").order_by().distinct()
    ):
        if player := players.filter(user=pk, user__username=username).first():
            lines.filter(object_id=pk, object_repr=username).update(object_repr=player.name)


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0002_boosting_reads_meetings"),
        ("accounts", "0001_initial"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(name_logins, migrations.RunPython.noop)]
