"""The Auction: what is this position worth?"""

from dataclasses import dataclass, replace
from random import Random

from games.auction.training.lots import deal
from games.charts.number_line import number_line
from games.rules.auction.lot import Position
from games.rules.auction.making import CONTRACT_PAYS
from games.rules.money import Cents, dollars
from games.training.answers import Choice, Choices
from games.training.parts import PuzzleKind, Question, Verdict

CHOICES = 4
ROUND_SIZES = (100, 200, 300, 500)


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    values: tuple[Cents, ...]


class PositionValue(PuzzleKind[Puzzle]):
    key = "auction-position"
    theme = "A position's value"
    template = "auction/training/positions.html"
    shape = Puzzle
    levels = (400, 600, 800, 1050)

    def make(self, rng: Random, level: int) -> Puzzle:
        wants_loss = level > 0 and rng.random() < 0.5
        position = next(each for each in deal(2, rng).lot.positions if each.value > 0)
        if wants_loss:
            position = _other_side(position)
        if level < 2:
            position = replace(position, size=rng.choice(ROUND_SIZES))
        return Puzzle(position, _values(position, level, rng))

    def ask(self, puzzle: Puzzle) -> Question:
        choices = tuple(Choice(dollars(value, signed=True)) for value in puzzle.values)
        return Question("What is this position worth?", Choices(choices), {"position": puzzle.position})

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        position, given = puzzle.position, puzzle.values[int(answer)]
        move = position.current - position.entry
        return Verdict(
            given == position.value,
            puzzle.values.index(position.value),
            answer=f"It is worth {dollars(position.value, signed=True)}.",
            cost="" if given == position.value else f"Yours was {dollars(abs(given - position.value))} out.",
            why=f"The price of the {position.side} side {'rose' if move > 0 else 'fell'} by {abs(move)}¢, "
            f"and the holder has {position.size:,} contracts.",
            picture={
                "position": position,
                "number_line": number_line(
                    f"From {position.entry}¢ to",
                    (0, CONTRACT_PAYS),
                    "{:g}¢".format,
                    accepted=(min(position.entry, position.current), max(position.entry, position.current)),
                    best=position.current,
                    given=None,
                ),
            },
        )


def _other_side(position: Position) -> Position:
    return replace(
        position,
        side="NO" if position.side == "YES" else "YES",
        entry=CONTRACT_PAYS - position.entry,
        current=CONTRACT_PAYS - position.current,
    )


def _values(position: Position, level: int, rng: Random) -> tuple[Cents, ...]:
    """The answer and one slip of arithmetic, each with both signs. The top level has near misses instead."""
    value, size = position.value, position.size
    if level == 3:
        place = rng.randrange(CHOICES)
        return tuple(value + (index - place) * size for index in range(CHOICES))
    slips = {position.current * size, abs(value) * 2, abs(value) // 2, abs(value) + 10 * size} - {abs(value)}
    slip = rng.choice(sorted(slips))
    return tuple(sorted((value, -value, slip, -slip)))
