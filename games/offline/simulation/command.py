"""The command line of `simulate`, which `manage.py` and the client share."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from games.offline.built_in import built_in_games
from games.offline.game import Offered
from games.offline.options import INTERRUPTED, MOST_JOBS, RunError, check_ranges, usual_jobs
from games.offline.progress import Progress
from games.offline.simulation.report import report
from games.offline.simulation.running import Simulation, run, set_up
from games.offline.tally import Tally

DESCRIPTION = "Play strategies against each other with no server, each on the same deals in every seat."
RANGES = {"games": (1, 10_000_000), "jobs": (1, MOST_JOBS)}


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
    check_ranges(options, RANGES)
    plan = Simulation(
        game=options["game"],
        games=options["games"],
        seed=options["seed"],
        files=tuple(options["strategy"]),
        bots=tuple(options["bot"]),
        records=options["records"],
        offered=offered,
    )
    contest = set_up(plan)
    progress = Progress(progress_stream, plan.games) if progress_stream else None
    tally = Tally(contest)
    for batch in run(plan, contest, options["jobs"], start_worker):
        tally.merge(batch)
        if progress:
            progress.add(batch.games)
    heading = f"{plan.game}: {tally.games:,} games on {tally.deals:,} deals, seed {plan.seed}"
    return "\n".join([heading, "", *report(contest, tally)])


def main(arguments: Sequence[str]) -> None:
    """`python -m games.client simulate GAME FILE`."""
    parser = ArgumentParser(prog="python -m games.client simulate", description=DESCRIPTION)
    add_arguments(parser, built_in_games)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="the same as --strategy FILE")
    options = vars(parser.parse_intermixed_args(arguments))
    options["strategy"] = [*options["files"], *options["strategy"]]
    try:
        print(simulate(options, built_in_games, sys.stderr))
    except RunError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
