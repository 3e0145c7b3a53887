"""The server's time for the trainer's requests with a million attempts stored, on a throwaway site:

python -m benchmarks.training.speed [--postgres]

A tenth of the attempts are the measured player's own. The last line is JSON.
"""

import json
import sys
import time
from collections import defaultdict
from statistics import median

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from benchmarks.live.harness import throwaway_database
from benchmarks.timing import execute

ATTEMPTS = 1_000_000
PLAYERS = 9_000
PUZZLES = 200


def store_attempts(run_id: int) -> None:
    """Copies of one real attempt: a tenth of them in this run, and the rest in other players' sprints."""
    from accounts.models import Player
    from games.training.models import Run, Trainee

    now, mine = timezone.now(), ATTEMPTS // 10
    others = Player.objects.bulk_create(
        Player(name=f"p{number}", name_key=f"p{number}", signed_up_at=now) for number in range(PLAYERS)
    )
    Trainee.objects.bulk_create(
        Trainee(player=each, rating=each.pk / 5, attempts=99, rated_at=now) for each in others
    )
    Run.objects.bulk_create(
        Run(player=each, mode="sprint", started_at=now, finished_at=now, solved=each.pk % 30)
        for each in others
    )
    for runs, count in ((f"= {run_id}", mine), (f"<> {run_id}", (ATTEMPTS - mine) // PLAYERS)):
        execute(f"""
            WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n <= {count})
            INSERT INTO training_attempt
                (run_id, number, kind, level, puzzle, served_at, answered_at, answer, correct)
            SELECT run.id, n, kind, level, puzzle, served_at, served_at, 0, TRUE
            FROM (SELECT * FROM training_attempt WHERE run_id = {run_id} AND number = 1) one,
                training_run run, numbers
            WHERE run.id {runs}
        """)
    Run.objects.filter(pk=run_id).update(answered=mine + 1)
    execute("ANALYZE")


def run() -> dict[str, dict[str, float]]:
    from games.training.models import Attempt, Run
    from tests.support.play import member

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    browser = Client(SERVER_NAME="localhost", headers={"HX-Request": "true"})
    browser.force_login(member().user)
    browser.post("/train/puzzles/books-worth/")
    run_id = Run.objects.get().pk
    Run.objects.update(key="")
    store_attempts(run_id)
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def timed(name: str, path: str, form: dict[str, str] | None = None) -> None:
        clock, processor = time.perf_counter(), time.process_time()
        response = browser.get(path) if form is None else browser.post(path, form)
        times[name].append((1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor)))
        if response.status_code != 200 or "HX-Retarget" in response:
            raise SystemExit(f"{path} answered {response.status_code}: {response.text[:200]}")

    for _ in range(PUZZLES):
        timed("next puzzle", f"/train/runs/{run_id}/next/", {})
        attempt = Attempt.objects.filter(run=run_id).latest("number")
        careless = attempt.question().answer.low
        answer = attempt.judge(careless).best if attempt.number % 4 else careless
        timed("answer", f"/train/runs/{run_id}/{attempt.number}/answer/", {"answer": f"{answer:g}"})
    for _ in range(11):
        for page in ("", "sprint/", "ratings/"):
            timed(f"/train/{page}", f"/train/{page}")
    return {
        name: {
            "median_ms": round(median(clock for clock, _ in taken), 1),
            "worst_ms": round(max(clock for clock, _ in taken), 1),
            "median_processor_ms": round(median(processor for _, processor in taken), 1),
            "worst_processor_ms": round(max(processor for _, processor in taken), 1),
        }
        for name, taken in times.items()
    }


def main() -> None:
    with throwaway_database(postgres="--postgres" in sys.argv):
        print(json.dumps(run()))


if __name__ == "__main__":
    main()
