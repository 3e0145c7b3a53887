"""Simulated players of known strength solve real puzzles, served and rated by the trainer on a new site:

python -m benchmarks.training.players

Prints each strength's rating and how much it solves of what it is served, once its rating is established.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from django.core.management import call_command
from django.utils import timezone

from benchmarks.live.harness import throwaway_database

# Weakest first.
NOISES = (0.16, 0.11, 0.075, 0.05, 0.035)
PLAYERS_EACH = 3
PUZZLES = 250


@dataclass(frozen=True)
class Outcome:
    noise: float
    rating: float
    solved: list[bool]


def simulate(noises: Sequence[float], puzzles: int, rng: Random) -> list[Outcome]:
    """The players take turns, so the puzzles' own ratings are being learned all the while."""
    from accounts.players import new_guest
    from benchmarks.training.solvers import solve
    from games.training import ratings
    from games.training.models import Attempt, Run, Trainee
    from games.training.modes.puzzles import Puzzles

    trainees = [Trainee.objects.create(player=new_guest()) for _ in noises]
    history: list[list[Attempt]] = [[] for _ in noises]
    now = timezone.now()
    for _ in range(puzzles):
        for noise, trainee, attempts in zip(noises, trainees, history, strict=True):
            run = Run(player_id=trainee.pk)
            attempt = Puzzles().draw(run, attempts[-1] if attempts else None, rng, now)
            answer = solve(attempt.puzzle_kind.load(attempt.puzzle), noise, rng)
            attempt.run, attempt.correct = run, attempt.judge(answer).correct
            ratings.rate(trainee, attempt, now)
            attempts.append(attempt)
    return [
        Outcome(noise, trainee.rating, [bool(attempt.correct) for attempt in attempts])
        for noise, trainee, attempts in zip(noises, trainees, history, strict=True)
    ]


def main() -> None:
    with throwaway_database():
        from django.db import transaction

        from games.training.elo import ESTABLISHED_AFTER

        call_command("migrate", verbosity=0)
        with transaction.atomic():
            outcomes = simulate(NOISES * PLAYERS_EACH, PUZZLES, Random(1))
    for noise in NOISES:
        alike = [each for each in outcomes if each.noise == noise]
        solved = fmean(result for each in alike for result in each.solved[ESTABLISHED_AFTER:])
        found = ", ".join(f"{each.rating:.0f}" for each in alike)
        print(f"error {noise:.1%}: ratings {found}; solves {solved:.0%}")


if __name__ == "__main__":
    main()
