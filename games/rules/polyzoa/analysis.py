"""Skill against luck, and how likely a loss of the house's was on a fair deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.rules.polyzoa.breakers import Breaker, house_loss
from games.rules.polyzoa.table import Table

# Losses are added up to the nearest 100 tokens, which bounds the work. In Books that is exact,
# because any two cards' outcomes differ by whole contracts.
LOSS_STEP = 100


@dataclass(frozen=True, slots=True)
class Split:
    """A gain in tokens, and the part of it that was to be expected."""

    result: int
    skill: Fraction

    @property
    def luck(self) -> Fraction:
        return self.result - self.skill


@dataclass(frozen=True, slots=True)
class HouseResult:
    actual: int
    expected: Fraction


@dataclass(frozen=True, slots=True)
class Swing:
    """What the house would have lost on each card that could have come, and on the one that did."""

    possible: tuple[int | Fraction, ...]
    actual: int | Fraction

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(loss >= self.actual for loss in self.possible), len(self.possible))


@dataclass(frozen=True, slots=True)
class Trip:
    """Why a table is void. Each chance is that of a loss at least as large, given the positions held.

    `exposure` is the most that the last card could have cost the house. `gains` is by seat, over the table.
    """

    window: int
    breakers: tuple[Breaker, ...]
    card_loss: int
    table_loss: int
    exposure: int
    gains: tuple[int, ...]
    card_chance: Fraction
    table_chance: Fraction

    @property
    def chance(self) -> Fraction:
        """The chance of the loss that tripped a breaker, or the smaller one if both tripped."""
        return min(self.card_chance if breaker == "card" else self.table_chance for breaker in self.breakers)


def running_splits(table: Table, seat: int, skill_by_window: Iterable[Fraction]) -> tuple[Split, ...]:
    """A seat's skill and luck so far, at the start and after each window."""
    splits = [Split(0, Fraction(0))]
    for stacks, skill in zip(table.history[1:], skill_by_window, strict=False):
        splits.append(Split(stacks[seat] - table.history[0][seat], splits[-1].skill + skill))
    return tuple(splits)


def chance_of_total(swings: Iterable[Swing]) -> Fraction:
    """The chance of losing at least as much in all, with each card redrawn against the same positions."""
    ways = Counter({0: 1})
    for swing in swings:
        steps = Counter(round(Fraction(loss - swing.actual, LOSS_STEP)) for loss in swing.possible)
        so_far, ways = ways, Counter()
        for total, count in so_far.items():
            for step, cards in steps.items():
                ways[total + step] += count * cards
    return Fraction(sum(count for total, count in ways.items() if total >= 0), ways.total())


def explain_trip(table: Table, last_card: Swing, every_card: Sequence[Swing]) -> Trip:
    if table.phase != "void":
        raise ValueError("No breaker tripped at this table.")
    return Trip(
        window=table.window,
        breakers=table.tripped,
        card_loss=house_loss(table.history[-2], table.stacks, table.sage),
        table_loss=-table.house_result,
        exposure=int(max(last_card.possible)),
        gains=tuple(now - start for start, now in zip(table.history[0], table.stacks, strict=True)),
        card_chance=last_card.chance,
        table_chance=chance_of_total(every_card),
    )
