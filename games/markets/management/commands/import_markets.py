import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.markets.importing import preview, store
from games.markets.models import LABEL_LENGTH
from games.markets.reading.batch import MOST_MARKETS, BadFile, Batch, tidy
from games.markets.reading.files import MOST_MEGABYTES, read_file
from games.markets.report import Report


class Command(BaseCommand):
    help = (
        f"Loads markets from CSV files or saved Polymarket replies, each of at most {MOST_MEGABYTES} MB and "
        f"{MOST_MARKETS:,} markets. If any file is bad, nothing is stored. With -v 2, lists every market."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--source", default="", help="shown on the cards of CSV rows that name no source")
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")

    def handle(self, *args: Any, files: list[Path], source: str, dry_run: bool, **options: Any) -> None:
        if len(source) > LABEL_LENGTH:
            raise CommandError(f"--source is longer than {LABEL_LENGTH} characters.")
        batch = Batch()
        for path in files:
            try:
                with path.open("rb") as file:
                    batch.extend(read_file(str(path), file, tidy(source)))
            except OSError as error:
                raise CommandError(f"{path}: {error.strerror}. Nothing was stored.") from None
            except BadFile as error:
                raise CommandError(f"{error} Nothing was stored.") from None
        report = preview(batch) if dry_run else store(batch)
        lines = list(_each_market(report)) if options["verbosity"] > 1 else []
        lines.append(report.summary + (" This was a dry run: nothing was stored." if dry_run else ""))
        lines += [
            f"  {len(found)} skipped: {reason} (such as “{found[0]}”)" for reason, found in report.reasons
        ]
        lines += [f"  {note}" for note in report.notes]
        encoding = sys.stdout.encoding or "utf-8"
        self.stdout.write("\n".join(lines).encode(encoding, "replace").decode(encoding))


def _each_market(report: Report) -> Iterator[str]:
    for verb, markets in (("added", report.added), ("updated", report.updated), ("retired", report.retired)):
        for market in markets:
            move = f"{market.earlier}¢ to {market.current}¢"
            volume = "" if market.volume is None else f"${market.volume:,}"
            facts = [market.key, market.question, market.category, move, market.span, volume]
            yield f"{verb}: {' | '.join([*facts, f'{market.as_of:%Y-%m-%d}', market.event, market.status])}"
    for skipped in report.skipped:
        yield f"skipped: {skipped.question} | {skipped.reason}"
