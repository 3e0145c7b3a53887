import unicodedata
from typing import Any

from django.db import migrations

from accounts.lookalikes import fold_letters


def _refolded(key: str) -> str:
    scope, colon, skeleton = key.rpartition(":")
    return scope + colon + fold_letters(unicodedata.normalize("NFD", skeleton))


def refold_names(apps: Any, schema_editor: Any) -> None:
    """More letters now count as alike, none of them ASCII.

    Where two names become alike, both stay. One gets the new key, which keeps a third from being taken.
    """
    players, bars = (apps.get_model("accounts", name).objects for name in ("Player", "BarredName"))
    for rows in players, bars:
        keys = rows.order_by("pk").values_list("pk", "name_key").iterator()
        changes = [(pk, new) for pk, key in keys if not key.isascii() and (new := _refolded(key)) != key]
        for pk, new in changes:
            if rows is bars or not rows.filter(name_key=new).exists():
                rows.filter(pk=pk).update(name_key=new)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_time_zone")]

    operations = [migrations.RunPython(refold_names, migrations.RunPython.noop)]
