from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.rules.verify import MAX_RECORD_BYTES, verify


class Command(BaseCommand):
    help = "Recompute game records from their inputs. Prints a line a file, and exits 0 only if all are ok."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        all_ok = True
        for name in files:
            discrepancy = _first_discrepancy(Path(name))
            self.stdout.write(f"{name}: {discrepancy or 'ok'}")
            all_ok = all_ok and not discrepancy
        if not all_ok:
            raise SystemExit(1)


def _first_discrepancy(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return verify(file.read(MAX_RECORD_BYTES + 1)).discrepancy
    except OSError as error:
        return f"the file can't be read ({error.strerror})"
