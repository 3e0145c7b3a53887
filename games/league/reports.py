"""A league's outcome as text, JSON, CSV and HTML."""

from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from games.bots.simulation.report import text_table
from games.bots.tournament import CONFIDENCE, FEWEST_DEALS_FOR_AN_INTERVAL, Estimate
from games.league.conduct import printable
from games.league.outcome import Line, Outcome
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


def as_text(outcome: Outcome) -> str:
    game = outcome.plan.game
    width = len(str(len(outcome.lines)))
    rows = [("Entry", "Score", "Could be", "Profit", "Wins", "Turns lost")]
    rows += [
        (
            f"{line.standing.place:>{width}} {printable(line.name)}",
            _with_margin(line.standing.score),
            _places(line),
            _signed(line.profit),
            f"{line.win_rate:.1%}",
            f"{line.conduct.faults.total():,}",
        )
        for line in outcome.lines
    ]
    notes = [
        f"Score: {game.unit} per {game.noun} above others in the same seat on the same deal, without luck.",
        f"± gives a {CONFIDENCE:.0%} interval. “Could be” spans the places that can't be told apart.",
    ]
    heading = f"{outcome.plan.key}: {_summary(outcome)}"
    parts = [heading], text_table(rows), [_verdict(outcome), *notes], _faults(outcome)
    return "\n\n".join(filter(None, map("\n".join, parts)))


def as_json(outcome: Outcome) -> dict[str, Any]:
    plan = outcome.plan
    return {
        "game": plan.key,
        "games": plan.games,
        "deals": plan.deals,
        "seats": plan.seats,
        "seed": plan.seed,
        "unit": plan.game.unit,
        "voids": outcome.voids,
        "standings": [_figures(line) | _details(outcome, line) for line in outcome.lines],
    }


def as_csv(outcome: Outcome) -> str:
    rows = map(_figures, outcome.lines)
    return write_csv([CSV_COLUMNS, *([row[column] for column in CSV_COLUMNS] for row in rows)])


def as_html(outcome: Outcome) -> str:
    templates = Environment(
        loader=PackageLoader("games.league", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        signed=_signed,
        with_margin=_with_margin,
        places=_places,
        direction=_direction,
        printable=printable,
        thousands="{:,}".format,
    )
    ends = [0.0, *(end for line in outcome.lines for end in _interval(line.standing.score))]
    lowest, span = min(ends), max(ends) - min(ends) or 1
    return templates.get_template("report.jinja").render(
        plan=outcome.plan,
        lines=outcome.lines,
        summary=_summary(outcome),
        verdict=_verdict(outcome),
        has_grid=len(outcome.lines) <= MOST_ENTRIES_IN_A_GRID,
        interval=_interval,
        across=lambda score: f"{4 + 92 * (score - lowest) / span:.1f}%",
    )


def _figures(line: Line) -> dict[str, Any]:
    standing, conduct = line.standing, line.conduct
    return {
        "name": line.name,
        "place": standing.place,
        **_rounded("score", standing.score),
        "best_place": standing.best_place,
        "worst_place": standing.worst_place,
        "profit": round(line.profit, 4),
        "win_rate": round(line.win_rate, 4),
        "games": standing.deals,
        "turns": conduct.turns,
        "turns_lost": conduct.faults.total(),
        "printed_bytes": conduct.printed_bytes,
        "stopped": conduct.stopped,
    }


def _details(outcome: Outcome, line: Line) -> dict[str, Any]:
    level = set(line.standing.level_with)
    return {
        "level_with": [other.name for other in outcome.lines if other.standing.entry in level],
        "faults": [{"fault": fault, "turns": turns} for fault, turns in line.conduct.faults.most_common()],
        "output": line.conduct.output,
        "head_to_head": [
            {"name": other.name, "games": met.games, **_rounded("lead", met.lead)}
            for other in outcome.lines
            if (met := line.against.get(other.standing.entry))
        ],
    }


def _summary(outcome: Outcome) -> str:
    plan = outcome.plan
    voids = f" ({outcome.voids:,} void)" if outcome.voids else ""
    games = f"{plan.games:,} {plan.game.noun}s{voids} on {plan.deals:,} deals"
    return f"{len(outcome.lines)} entries, {games}, seed {plan.seed}"


def _verdict(outcome: Outcome) -> str:
    leader = outcome.lines[0]
    name, level = printable(leader.name), len(leader.standing.level_with)
    if leader.standing.score.margin is None:
        return f"Intervals need {FEWEST_DEALS_FOR_AN_INTERVAL} deals, so no places can be told apart."
    if not level:
        return f"{name} is clearly first."
    rivals = "one other entry" if level == 1 else f"{level} other entries"
    return f"{name} is at the top, but can't be told apart from {rivals}."


def _faults(outcome: Outcome) -> Iterator[str]:
    for line in outcome.lines:
        name, conduct = printable(line.name), line.conduct
        for fault, turns in conduct.faults.most_common(FAULTS_IN_TEXT):
            yield f"{name} passed {turns:,} × because it {fault}"
        if conduct.printed_bytes:
            yield f"{name} printed {conduct.printed_bytes:,} bytes. The HTML report shows the start."


def _interval(figure: Estimate) -> tuple[float, float]:
    return figure.mean - (figure.margin or 0), figure.mean + (figure.margin or 0)


def _rounded(name: str, figure: Estimate) -> dict[str, float | None]:
    low, high = (None if figure.margin is None else round(end, 4) for end in _interval(figure))
    return {name: round(figure.mean, 4), "low": low, "high": high}


def _direction(figure: Estimate) -> str:
    """Which side of zero the whole interval is on, if it is on one."""
    if figure.margin is None or abs(figure.mean) <= figure.margin:
        return "level"
    return "ahead" if figure.mean > 0 else "behind"


def _signed(amount: float) -> str:
    return f"{amount:+z,.2f}"


def _with_margin(figure: Estimate) -> str:
    return _signed(figure.mean) + ("" if figure.margin is None else f" ± {figure.margin:,.2f}")


def _places(line: Line) -> str:
    best, worst = line.standing.best_place, line.standing.worst_place
    return str(best) if best == worst else f"{best}–{worst}"
