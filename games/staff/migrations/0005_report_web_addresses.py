"""A name can no longer be a web address. Those that are go on working, and are reported to the staff."""

from typing import Any

from django.db import migrations

from accounts.lookalikes import is_web_address


def report_names(apps: Any, schema_editor: Any) -> None:
    PlayerReport = apps.get_model("staff.PlayerReport")
    names = apps.get_model("accounts.Player").objects.values_list("pk", "name").iterator()
    reports = [
        PlayerReport(player_id=pk, name=name, reason="name") for pk, name in names if is_web_address(name)
    ]
    PlayerReport.objects.bulk_create(reports, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("staff", "0004_player_reports")]

    operations = [migrations.RunPython(report_names, migrations.RunPython.noop)]
