"""What the reports of a simulation and a league say alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.offline.game import OfflineGame
from games.offline.ranking import FEWEST_DEALS_FOR_AN_INTERVAL, Placing
from games.rules.intervals import CONFIDENCE, Interval


def text_table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        yield "   ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])


def signed(amount: float) -> str:
    return f"{amount:+z,.2f}"


def with_margin(figure: Interval, sign: str = "+", style: str = ",.2f", scale: float = 1) -> str:
    mean = f"{figure.mean * scale:{sign}z{style}}"
    return mean if figure.margin is None else f"{mean} ± {figure.margin * scale:{style}}"


def possible_places(placing: Placing[int]) -> str:
    best, worst = placing.best_place, placing.worst_place
    return str(best) if best == worst else f"{best}–{worst}"


def verdict(name: str, leader: Placing[int]) -> str:
    if leader.score.margin is None:
        return f"Intervals need {FEWEST_DEALS_FOR_AN_INTERVAL} deals, so no places can be told apart."
    if not (level := len(leader.level_with)):
        return f"{name} is clearly first."
    rivals = "one other entry" if level == 1 else f"{level} other entries"
    return f"{name} is at the top, but can't be told apart from {rivals}."


def legend(game: OfflineGame) -> list[str]:
    return [
        f"Score: {game.unit} per {game.noun} above others in the same seat on the same deal, without luck.",
        f"± gives a {CONFIDENCE:.0%} interval. “Could be” spans the places that can't be told apart.",
    ]


def commonest_faults(name: str, faults: Counter[str], most: int) -> list[str]:
    return [f"{name} passed {turns:,} × because it {fault}" for fault, turns in faults.most_common(most)]
