import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.tournament import Deal
from games.study.management.simulation.lineup import SimulationError, simulated_games
from games.study.management.simulation.report import report
from games.study.management.simulation.running import Plan, entrants, run

MOST_GAMES = 10_000_000
MOST_JOBS = 256


class Command(BaseCommand):
    help = "Play strategies against each other with no server, each on the same deals in every seat."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        bots = "; ".join(f"{name}: {', '.join(game.bots)}" for name, game in simulated_games().items())
        cores = min(os.cpu_count() or 1, MOST_JOBS)
        parser.add_argument("game", choices=simulated_games())
        parser.add_argument("--games", type=int, default=1000, metavar="N", help="games in all (1000)")
        parser.add_argument(
            "--strategy",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help="seat a Python file that defines strategy(view); may be repeated",
        )
        parser.add_argument(
            "--bot",
            action="append",
            default=[],
            metavar="NAME",
            help=f"seat this built-in bot, in place of the usual ones; may be repeated ({bots})",
        )
        parser.add_argument("--records", type=Path, metavar="DIR", help="write one .json record a game here")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same games (0)")
        parser.add_argument("--jobs", type=int, default=cores, help="processes (one a core)")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, most in (("games", MOST_GAMES), ("jobs", MOST_JOBS)):
            if not 1 <= options[name] <= most:
                raise CommandError(f"--{name} must be from 1 to {most:,}.")
        plan = Plan(
            game=options["game"],
            games=options["games"],
            seed=options["seed"],
            files=tuple(options["strategy"]),
            bots=tuple(options["bot"]),
            records=options["records"],
        )
        try:
            self._simulate(plan, options["jobs"], show_progress=options["verbosity"] > 0)
        except SimulationError as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None

    def _simulate(self, plan: Plan, jobs: int, *, show_progress: bool) -> None:
        game, seated = simulated_games()[plan.game], entrants(plan)
        deals: list[Deal] = []
        done = 0
        for batch in run(plan, seated, jobs):
            deals += batch
            before, done = done, done + sum(deal.games for deal in batch)
            if show_progress:
                self._show_progress(before, done, plan.games)
        self.stdout.write(f"{plan.game}: {plan.games:,} games on {len(deals):,} deals, seed {plan.seed}\n\n")
        for line in report(game, [*(each.name for each in seated), *game.house], deals):
            self.stdout.write(line)

    def _show_progress(self, before: int, done: int, games: int) -> None:
        """A terminal gets one line that counts up. A log gets a line for each quarter."""
        live = self.stderr.isatty() and done < games
        if live or 4 * before // games < 4 * done // games:
            self.stderr.write(f"Played {done:,} of {games:,}", style_func=str, ending="\r" if live else "\n")
