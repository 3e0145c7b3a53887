from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("courses", "0003_split_sections")]

    operations = [migrations.RemoveField("student", "section")]
