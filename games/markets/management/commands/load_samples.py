from typing import Any

from django.core.management.base import BaseCommand

from games.markets.samples import load_samples


class Command(BaseCommand):
    help = "Stores the invented sample markets. Running it again changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        added = load_samples()
        if options["verbosity"]:
            self.stdout.write(
                f"Added {added} sample markets." if added else "The samples are already loaded."
            )
