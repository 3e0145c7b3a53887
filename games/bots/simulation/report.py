"""A simulation's results, as text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.bots.simulation.game import Game
from games.bots.tournament import CONFIDENCE, Deal, Estimate, estimate

FAULTS_SHOWN = 5


def report(game: Game, names: Sequence[str], deals: Sequence[Deal]) -> Iterator[str]:
    faults: Counter[tuple[int, str]] = Counter()
    for deal in deals:
        faults.update(deal.faults)
    ranked = sorted(range(len(names)), key=lambda index: -sum(deal.scores[index] for deal in deals))
    rows = [("Strategy", f"Mean, {game.unit} a {game.noun}", "Win rate, %", "Behind the best", "Faults")]
    for index in ranked:
        lost_turns = sum(count for (entrant, _), count in faults.items() if entrant == index)
        rows.append((names[index], *_figures(game, deals, index, best=ranked[0]), f"{lost_turns:,}"))
    yield from text_table(rows)
    yield ""
    yield f"± gives a {CONFIDENCE:.0%} confidence interval."
    if game.can_void:
        voids, games = sum(deal.voids for deal in deals), sum(deal.games for deal in deals)
        yield f"Void: {voids:,} of {games:,} ({voids / games:.2%}). Their stacks count in the means."
    for index in ranked:
        own = Counter({message: count for (entrant, message), count in faults.items() if entrant == index})
        for message, count in own.most_common(FAULTS_SHOWN):
            yield f"{names[index]} passed {count:,} × because it {message}"


def _figures(game: Game, deals: Sequence[Deal], index: int, best: int) -> tuple[str, str, str]:
    behind = estimate(deals, lambda deal: deal.scores[best] - deal.scores[index])
    return (
        show(estimate(deals, lambda deal: deal.scores[index]), 1 / game.per_unit, "+,.2f"),
        show(estimate(deals, lambda deal: deal.wins[index]), 100, ".1f"),
        "" if index == best else show(behind, 1 / game.per_unit, ",.2f"),
    )


def show(figure: Estimate, scale: float, style: str) -> str:
    mean = format(figure.mean * scale, style)
    return mean if figure.margin is None else f"{mean} ± {figure.margin * scale:{style.lstrip('+')}}"


def text_table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        yield "   ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
