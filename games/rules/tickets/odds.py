"""Exact chances, and the ladder of lines that they are rounded to."""

from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from games.rules.polyzoa.deck import HITS, Book, Side

RUNGS = (10, 25, 50, 75, 100, 150, 200, 300, 500, 1000)
PER = 100
WIDEST_EDGE = Fraction(15, 100)


@lru_cache(maxsize=1024)
def hitters(any_of: tuple[Book, ...]) -> frozenset[str]:
    """The cards that hit at least one of these books."""
    return frozenset().union(*(HITS[book] for book in any_of))


@cache
def ways(hits: int, left: int, at_least: int, within: int) -> tuple[int, int]:
    """How many sets of `within` cards out of `left` hold `at_least` of the `hits`, and how many don't."""
    counts = range(max(at_least, 0), within + 1)
    yes = sum(comb(hits, count) * comb(left - hits, within - count) for count in counts)
    return yes, comb(left, within) - yes


@cache
def chance(hits: int, left: int, at_least: int, within: int, side: Side) -> Fraction:
    yes, no = ways(hits, left, at_least, within)
    return Fraction(yes if side == "yes" else no, yes + no)


def edge(chance: Fraction, rung: int) -> Fraction:
    return chance * (PER + rung) / PER - 1


def line(chance: Fraction) -> int | None:
    """The rung nearest to the fair win, the lower if midway, or None if that is too far from fair."""
    fair_win = PER * (1 - chance) / chance
    rung = min(RUNGS, key=lambda rung: (abs(rung - fair_win), rung))
    return rung if abs(edge(chance, rung)) <= WIDEST_EDGE else None


@cache
def lines(hits: int, left: int, at_least: int, within: int) -> tuple[int | None, int | None]:
    """YES's line and NO's. A certain question has neither."""
    yes = chance(hits, left, at_least, within, "yes")
    return (line(yes), line(1 - yes)) if 0 < yes < 1 else (None, None)


def winnings(stake: int, rung: int) -> int:
    return stake * rung // PER
