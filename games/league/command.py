"""The command line of `league`."""

import json
from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TextIO

from games.bots.simulation.command import MOST_JOBS, usual_jobs
from games.bots.simulation.game import USUAL_SEATS, Offered
from games.bots.simulation.progress import Progress
from games.league import reports
from games.league.limits import Limits
from games.league.plan import MOST_GAMES, LeagueError, Plan, checked_files
from games.league.running import run

DESCRIPTION = (
    "Rank 2 to 200 strategy files, each in its own process. This is not a sandbox: every file runs with your "
    "rights. See docs/league.md before you run code that you don't trust."
)
RANGES = {
    "games": (1, MOST_GAMES),
    "jobs": (1, MOST_JOBS),
    "move_seconds": (0.01, 600),
    "load_seconds": (1, 600),
    "memory_mb": (32, 1_000_000),
}


def add_arguments(parser: ArgumentParser, offered: Offered) -> None:
    add, usual = parser.add_argument, Limits()
    add("game", choices=offered())
    add("files", nargs="+", type=Path, metavar="FILE", help="a Python file that defines strategy(view)")
    add("--games", type=int, default=1000, metavar="N", help="games in all, rounded up to a round (1000)")
    add("--json", action="store_true", help="print the results as one JSON object")
    add(
        "--seed", type=int, default=0, help="the same seed gives the same result; keep a contest's secret (0)"
    )
    add("--seats", type=int, metavar="N", help=f"players a table ({USUAL_SEATS}, or all of a smaller league)")
    add("--html", type=Path, default="league.html", metavar="FILE", help="the report (%(default)s)")
    add("--csv", type=Path, default="league.csv", metavar="FILE", help="the standings (%(default)s)")
    add("--move-seconds", type=float, default=usual.move_seconds, metavar="S", help="a move (%(default)s)")
    add("--load-seconds", type=float, default=usual.load_seconds, metavar="S", help="to load (%(default)s)")
    add("--memory-mb", type=int, default=usual.memory_mb, metavar="MB", help="an entry (%(default)s)")
    add("--jobs", type=int, default=usual_jobs(), help="tables played at once (one a core)")


def league(options: Mapping[str, Any], offered: Offered, out: TextIO, progress: TextIO | None) -> None:
    """Play the league that the parsed options ask for, print its results and write its reports."""
    plan = _plan(options, offered)
    page, sheet = Path(options["html"]), Path(options["csv"])
    _check_destinations(plan, page, sheet)
    if progress:
        print(f"Starting {len(plan.files)} entries, with your rights: this is not a sandbox.", file=progress)
    outcome = run(plan, options["jobs"], Progress(progress, plan.games).add if progress else lambda _: None)
    try:
        _write(page, reports.as_html(outcome))
        _write(sheet, reports.as_csv(outcome))
    finally:
        # A disk that has filled up shouldn't cost the results.
        print(json.dumps(reports.as_json(outcome)) if options["json"] else reports.as_text(outcome), file=out)
    if progress:
        print(f"Wrote {page} and {sheet}.", file=progress)


def _plan(options: Mapping[str, Any], offered: Offered) -> Plan:
    for name, (least, most) in RANGES.items():
        if not least <= options[name] <= most:
            raise LeagueError(f"--{name.replace('_', '-')} must be from {least} to {most:,}.")
    game, files = offered()[options["game"]], checked_files(options["files"])
    fewest, most = game.seats[0], game.seats[-1]
    seats = max(fewest, min(most, USUAL_SEATS, len(files))) if options["seats"] is None else options["seats"]
    if seats not in game.seats:
        raise LeagueError(f"--seats must be from {fewest} to {most} in this game.")
    limits = Limits(options["move_seconds"], options["load_seconds"], options["memory_mb"])
    return Plan(options["game"], game, files, options["games"], seats, options["seed"], limits)


def _check_destinations(plan: Plan, *paths: Path) -> None:
    """Find out before the games are played, and not after."""
    taken = {file.resolve() for file in plan.files}
    for path in paths:
        target = path.resolve()
        if target in taken or target.suffix == ".py":
            raise LeagueError(
                f"A report can't be written to {path}: it would replace a strategy or a report."
            )
        taken.add(target)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            is_new = not target.exists()
            target.open("a").close()
            if is_new:
                target.unlink()
        except OSError as error:
            raise _unwritable(path, error) from None


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> LeagueError:
    return LeagueError(f"{path} can't be written ({error.strerror}). Choose a place with --html and --csv.")
