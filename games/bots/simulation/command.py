"""The command line of `simulate`, which `manage.py` and the client share."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from games.bots.simulation.built_in import built_in_games
from games.bots.simulation.game import Offered
from games.bots.simulation.lineup import SimulationError
from games.bots.simulation.progress import Progress
from games.bots.simulation.report import report
from games.bots.simulation.running import Plan, entrants, run
from games.bots.tournament import Deal

DESCRIPTION = "Play strategies against each other with no server, each on the same deals in every seat."
MOST_GAMES = 10_000_000
MOST_JOBS = 256
INTERRUPTED = 130


def usual_jobs() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


def add_arguments(parser: ArgumentParser, offered: Offered) -> None:
    bots = "; ".join(f"{name}: {', '.join(game.bots)}" for name, game in offered().items())
    parser.add_argument("game", choices=offered())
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
    parser.add_argument("--jobs", type=int, default=usual_jobs(), help="processes (one a core)")


def simulate(
    options: Mapping[str, Any],
    offered: Offered,
    progress_stream: TextIO | None,
    start_worker: Callable[[], object] | None = None,
) -> str:
    """Play the games that the parsed options ask for, and return the report."""
    for name, most in (("games", MOST_GAMES), ("jobs", MOST_JOBS)):
        if not 1 <= options[name] <= most:
            raise SimulationError(f"--{name} must be from 1 to {most:,}.")
    plan = Plan(
        game=options["game"],
        games=options["games"],
        seed=options["seed"],
        files=tuple(options["strategy"]),
        bots=tuple(options["bot"]),
        records=options["records"],
        offered=offered,
    )
    game, seated = offered()[plan.game], entrants(plan)
    progress = Progress(progress_stream, plan.games) if progress_stream else None
    deals: list[Deal] = []
    for batch in run(plan, seated, options["jobs"], start_worker):
        deals += batch
        if progress:
            progress.add(sum(deal.games for deal in batch))
    heading = f"{plan.game}: {plan.games:,} games on {len(deals):,} deals, seed {plan.seed}"
    return "\n".join([heading, "", *report(game, [*(each.name for each in seated), *game.house], deals)])


def main(arguments: Sequence[str]) -> None:
    """`python -m games.client simulate GAME FILE`."""
    parser = ArgumentParser(prog="python -m games.client simulate", description=DESCRIPTION)
    add_arguments(parser, built_in_games)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="the same as --strategy FILE")
    options = vars(parser.parse_intermixed_args(arguments))
    options["strategy"] = [*options["files"], *options["strategy"]]
    try:
        print(simulate(options, built_in_games, sys.stderr))
    except SimulationError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
