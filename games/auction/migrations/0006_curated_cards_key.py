from hashlib import sha256
from typing import Any

from django.db import migrations, models


def _digest(*parts: object) -> str:
    return sha256(":".join(map(str, parts)).encode()).hexdigest()


def add_keys(apps: Any, schema_editor: Any) -> None:
    for lot in apps.get_model("auction.CuratedLot").objects.prefetch_related("positions").iterator(500):
        cards = [
            _digest(p.market.casefold(), p.side, p.entry, p.current, p.size) for p in lot.positions.all()
        ]
        lot.cards_key = _digest(*sorted(cards))
        lot.save(update_fields=["cards_key"])


class Migration(migrations.Migration):
    dependencies = [("auction", "0005_estimates")]

    operations = [
        migrations.AddField(
            "curatedlot",
            "cards_key",
            models.CharField(db_index=True, default="", editable=False, max_length=64),
            preserve_default=False,
        ),
        migrations.RunPython(add_keys, migrations.RunPython.noop),
    ]
