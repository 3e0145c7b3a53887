import sys
from typing import Any

import django
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.offline.options import INTERRUPTED, RunError
from games.offline.simulation import command
from games.study.management.simulations import simulated_games


class Command(BaseCommand):
    help = command.DESCRIPTION
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        command.add_arguments(parser, simulated_games)

    def handle(self, *args: Any, **options: Any) -> None:
        progress = options.get("stderr", sys.stderr) if options["verbosity"] else None
        try:
            self.stdout.write(command.simulate(options, simulated_games, progress, django.setup))
        except RunError as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=INTERRUPTED) from None
