from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_gains(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Any of these may have counted a gift as skill. A profile works out those that are missing."""
    apps.get_model("study", "Appraisal").objects.using(editor.connection.alias).filter(skill__gt=0).delete()


class Migration(migrations.Migration):
    dependencies = [("study", "0002_reviews")]

    operations = [
        migrations.AddField("appraisal", "gift", models.BigIntegerField(db_default=0, default=0)),
        migrations.RunPython(forget_gains, migrations.RunPython.noop),
    ]
