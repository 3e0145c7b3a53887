import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.files.problems import BadFile
from games.files.text import BadText, clean_text
from games.markets.importing import preview, store
from games.markets.models import LABEL_LENGTH
from games.markets.reading.batch import MOST_MARKETS, Batch
from games.markets.reading.files import MOST_MEGABYTES, read_file
from games.markets.report import Report


class Command(BaseCommand):
    help = (
        f"Loads markets from CSV files, .xlsx workbooks or saved Polymarket replies, each of at most "
        f"{MOST_MEGABYTES} MB and {MOST_MARKETS:,} markets. If any file is bad, nothing is stored. "
        "Exits 1 if a file gives no market. With -v 2, lists every market."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--source", default="", help="shown on the cards of CSV rows that name no source")
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")

    def handle(self, *args: Any, files: list[Path], source: str, dry_run: bool, **options: Any) -> None:
        try:
            source = clean_text(source, LABEL_LENGTH)
        except BadText as bad:
            raise CommandError(f"--source {bad}.") from None
        batch = _read_all(files, source)
        report = preview(batch) if dry_run else store(batch)
        lines = list(_each_market(report)) if options["verbosity"] > 1 else []
        lines.append(report.summary + (" This was a dry run: nothing was stored." if dry_run else ""))
        for reason in report.reasons:
            lines.append(f"  {reason.count} skipped: {reason.text} (such as “{reason.example}”)")
            lines += [f"    {place}" for place in reason.places]
        lines += [f"  {note}" for note in report.notes]
        encoding = sys.stdout.encoding or "utf-8"
        self.stdout.write("\n".join(lines).encode(encoding, "replace").decode(encoding))
        if useless := [str(path) for path in files if str(path) not in report.useful_files]:
            others = " The other files were imported." if report.useful_files and not dry_run else ""
            raise CommandError(f"No market came from {', '.join(useless)}: all were skipped.{others}")


def _read_all(files: list[Path], source: str) -> Batch:
    batch, problems = Batch(), []
    for path in files:
        try:
            with path.open("rb") as file:
                batch.extend(read_file(str(path), file, source))
        except OSError as error:
            problems.append(f"{path}: {error.strerror}.")
        except BadFile as error:
            problems += error.problems
    if problems:
        raise CommandError(("\n" if len(problems) > 1 else " ").join([*problems, "Nothing was stored."]))
    return batch


def _each_market(report: Report) -> Iterator[str]:
    for verb, markets in (("added", report.added), ("updated", report.updated), ("retired", report.retired)):
        for market in markets:
            move = f"{market.earlier}¢ to {market.current}¢"
            volume = "" if market.volume is None else f"${market.volume:,}"
            facts = [market.key, market.question, market.category, move, market.span, volume]
            yield f"{verb}: {' | '.join([*facts, f'{market.as_of:%Y-%m-%d}', market.event, market.status])}"
    for skipped in report.skipped:
        place = skipped.place
        yield f"skipped: {skipped.question} | {skipped.reason} | {place.file}: {place.unit} {place.number}"
