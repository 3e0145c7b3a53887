import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.offline.league import command
from games.offline.options import INTERRUPTED, RunError
from games.study.management.simulations import simulated_games


class Command(BaseCommand):
    help = command.DESCRIPTION
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_arguments(parser, simulated_games)

    def handle(self, *args: Any, **options: Any) -> None:
        progress = options.get("stderr", sys.stderr) if options["verbosity"] else None
        try:
            command.league(options, simulated_games, options.get("stdout") or sys.stdout, progress)
        except RunError as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=INTERRUPTED) from None
