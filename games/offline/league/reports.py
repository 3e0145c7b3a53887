"""A league's results as text, JSON, CSV and HTML."""

from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from games.charts.scale import Scale
from games.offline import text
from games.offline.league.conduct import printable
from games.offline.league.results import EntryResults, LeagueResults
from games.rules.intervals import Interval
from games.rules.spreadsheet import write_csv

FAULTS_IN_TEXT = 3
MOST_ENTRIES_IN_A_GRID = 40
CSV_COLUMNS = (
    "place",
    "name",
    "score",
    "low",
    "high",
    "best_place",
    "worst_place",
    "profit",
    "win_rate",
    "games",
    "turns",
    "turns_lost",
    "printed_bytes",
    "stopped",
)


def as_text(results: LeagueResults) -> str:
    width = len(str(len(results.entries)))
    rows = [("Entry", "Score", "Could be", "Profit", "Wins", "Turns lost")]
    rows += [
        (
            f"{entry.placing.place:>{width}} {printable(entry.name)}",
            text.with_margin(entry.placing.score),
            text.possible_places(entry.placing),
            text.signed(entry.profit),
            f"{entry.win_rate:.1%}",
            f"{entry.conduct.faults.total():,}",
        )
        for entry in results.entries
    ]
    heading = f"{results.plan.key}: {_summary(results)}"
    parts = (
        [heading],
        text.text_table(rows),
        [_verdict(results), *text.legend(results.plan.game)],
        _faults(results),
    )
    return "\n\n".join(filter(None, map("\n".join, parts)))


def as_json(results: LeagueResults) -> dict[str, Any]:
    plan = results.plan
    return {
        "game": plan.key,
        "games": plan.games,
        "deals": plan.deals,
        "seats": plan.seats,
        "seed": plan.seed,
        "unit": plan.game.unit,
        "voids": results.voids,
        "standings": [_figures(entry) | _details(results, entry) for entry in results.entries],
    }


def as_csv(results: LeagueResults) -> str:
    rows = map(_figures, results.entries)
    return write_csv([CSV_COLUMNS, *([row[column] for column in CSV_COLUMNS] for row in rows)])


def as_html(results: LeagueResults) -> str:
    """The report for the entrants. It leaves out what entries printed, which may give away how they play."""
    templates = Environment(
        loader=PackageLoader("games.offline.league", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        signed=text.signed,
        with_margin=text.with_margin,
        places=text.possible_places,
        direction=_direction,
        printable=printable,
        thousands="{:,}".format,
    )
    ends = [
        0.0,
        *(end for entry in results.entries for end in (entry.placing.score.low, entry.placing.score.high)),
    ]
    return templates.get_template("report.jinja").render(
        plan=results.plan,
        entries=results.entries,
        summary=_summary(results),
        verdict=_verdict(results),
        has_grid=len(results.entries) <= MOST_ENTRIES_IN_A_GRID,
        across=Scale.over(ends, inset=4).percent,
    )


def _figures(entry: EntryResults) -> dict[str, Any]:
    placing, conduct = entry.placing, entry.conduct
    return {
        "name": entry.name,
        "place": placing.place,
        **_rounded("score", placing.score),
        "best_place": placing.best_place,
        "worst_place": placing.worst_place,
        "profit": round(entry.profit, 4),
        "win_rate": round(entry.win_rate, 4),
        "games": placing.deals,
        "turns": conduct.turns,
        "turns_lost": conduct.faults.total(),
        "printed_bytes": conduct.printed_bytes,
        "stopped": conduct.stopped,
    }


def _details(results: LeagueResults, entry: EntryResults) -> dict[str, Any]:
    level = set(entry.placing.level_with)
    return {
        "level_with": [other.name for other in results.entries if other.placing.entry in level],
        "faults": [{"fault": fault, "turns": turns} for fault, turns in entry.conduct.faults.most_common()],
        "output": entry.conduct.output,
        "head_to_head": [
            {"name": other.name, "games": met.games, **_rounded("lead", met.lead)}
            for other in results.entries
            if (met := entry.against.get(other.placing.entry))
        ],
    }


def _summary(results: LeagueResults) -> str:
    plan = results.plan
    voids = f" ({results.voids:,} void)" if results.voids else ""
    games = f"{plan.games:,} {plan.game.noun}s{voids} on {plan.deals:,} deals"
    return f"{len(results.entries)} entries, {games}, seed {plan.seed}"


def _verdict(results: LeagueResults) -> str:
    leader = results.entries[0]
    return text.verdict(printable(leader.name), leader.placing)


def _faults(results: LeagueResults) -> Iterator[str]:
    for entry in results.entries:
        name, conduct = printable(entry.name), entry.conduct
        yield from text.commonest_faults(name, conduct.faults, FAULTS_IN_TEXT)
        if conduct.printed_bytes:
            yield f"{name} printed {conduct.printed_bytes:,} bytes. With --json, its “output” has the start."


def _rounded(name: str, figure: Interval) -> dict[str, float | None]:
    low, high = (None if figure.margin is None else round(end, 4) for end in (figure.low, figure.high))
    return {name: round(figure.mean, 4), "low": low, "high": high}


def _direction(figure: Interval) -> str:
    """Which side of zero the whole interval is on, if it is on one."""
    if not figure.excludes_zero:
        return "level"
    return "ahead" if figure.mean > 0 else "behind"
